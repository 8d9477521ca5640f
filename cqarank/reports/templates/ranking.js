// A long report: finding a query, and unpacking its ranking when it is opened or printed.
const rankings = [...document.querySelectorAll("details")].map((details) => {
  const body = details.querySelector(".scrolls");
  return { details, body, id: body.id.slice("query-".length) };
});

async function unpack(ranking) {
  if (!ranking.body.dataset.packed || ranking.html) return;
  const letters = atob(ranking.body.dataset.packed);
  const bytes = new Uint8Array(letters.length).map((_, place) => letters.charCodeAt(place));
  const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"));
  ranking.html = new TextDecoder("windows-1256").decode(await new Response(stream).arrayBuffer());
}

function fill({ body, html }) {
  if (!html || !body.dataset.packed) return;
  body.innerHTML = html; // The report's own markup, in which users' text is already escaped.
  delete body.dataset.packed;
}

// Printing cannot wait, so all are unpacked ahead. As strings, they cost little.
const unpacked = (async () => {
  for (const ranking of rankings) await unpack(ranking);
  delete document.querySelector(".rankings").dataset.unpacking;
})();

for (const ranking of rankings) {
  ranking.details.addEventListener("toggle", () => unpack(ranking).then(() => fill(ranking)));
}

let opened = [];
addEventListener("beforeprint", () => {
  const shown = rankings.filter(({ details }) => !details.hidden);
  shown.forEach(fill);
  opened.push(...shown.filter(({ details }) => !details.open));
  for (const { details } of opened) details.open = true;
});
addEventListener("afterprint", () => {
  for (const { details } of opened) details.open = false;
  opened = [];
});

// The spellings that the analyser reads alike. NFKD has already taken hamza off its seats.
const SAME_LETTERS = { ي: "ىیےۍې", ه: "ةۃھہە", ك: "کڪ", ا: "ٱ", ف: "ڤ", ب: "پ", "-": "‐–−", " ": "\u200c", o: "ø", l: "ł", d: "đ", i: "ı", ss: "ß", ae: "æ", oe: "œ" };
const usual = Object.fromEntries(Object.entries(SAME_LETTERS).flatMap(([own, others]) => [...others].map((other) => [other, own])));
const unusual = new RegExp(`[${Object.keys(usual).join("")}]`, "g");

const folded = (text) => text
  .replace(/[™℠®]/g, "")
  .normalize("NFKD")
  .replace(/[\p{M}\u0640\u00ad\u200b\u200d-\u200f\u202a-\u202e]/gu, "")
  .toLowerCase()
  .replace(unusual, (letter) => usual[letter])
  .replace(/[٠-٩۰-۹]/g, (digit) => digit.charCodeAt(0) % 16);

// Words also meet without the Arabic article or a hamza, and with or without a hyphen or a space.
const compact = (text) => folded(text)
  .replace(/(?<!\p{L})[وف]?(?:[بك]?ال|لل)(?=\p{L}{2})|ء/gu, "")
  .replace(/(?<=[\p{L}\d])-(?=[\p{L}\d])|\s+/gu, "");

function textsOf({ details, html = "" }) {
  const inert = document.createElement("template");
  inert.innerHTML = html.replace(/<[^>]*>/g, "");
  const shown = html ? details.querySelector("summary") : details;
  const query = details.querySelector(".query").textContent;
  return { query: compact(query), all: compact(`${shown.textContent} ${inert.content.textContent}`) };
}

// The rankings that were found, those with the text in their query first, and how they were found.
async function matching(typed) {
  const exact = rankings.filter(({ id }) => id === typed);
  const begun = exact.length ? exact : rankings.filter(({ id }) => folded(id).startsWith(folded(typed)));
  if (begun.length) return [begun, "by id"];
  await unpacked;
  const wanted = compact(typed);
  const holding = rankings.filter((each) => (each.texts ??= textsOf(each)).all.includes(wanted));
  const inQuery = ({ texts }) => texts.query.includes(wanted);
  return [holding.sort((one, other) => inQuery(other) - inQuery(one)), "by text"];
}

const field = document.querySelector("input");
async function find() {
  const typed = field.value;
  const [found, how] = await matching(typed.trim());
  if (typed !== field.value) return;
  const shown = new Set(found);
  for (const ranking of rankings) ranking.details.hidden = !shown.has(ranking);
  // Moving every card is slow in a long report, so it is done only when their order is wrong.
  const visible = document.querySelectorAll(".rankings > details:not([hidden])");
  if (found.some(({ details }, place) => details !== visible[place])) {
    document.querySelector(".rankings").append(...found.map(({ details }) => details));
  }
  if (found.length === 1) found[0].details.open = true;
  const count = `${found.length} of ${rankings.length} ${rankings.length === 1 ? "query" : "queries"} found ${how}: “\u2068${typed}\u2069”`;
  document.querySelector("output").textContent = typed.trim() ? count : "";
}
field.addEventListener("input", find);

async function follow() {
  const ranking = rankings.find(({ body }) => body.matches(":target"));
  if (!ranking) return;
  field.value = "";
  await Promise.all([find(), unpack(ranking)]);
  fill(ranking);
  ranking.details.open = true;
  ranking.details.scrollIntoView();
}
addEventListener("hashchange", follow);
addEventListener("load", follow);
