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

const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

function textOf({ details, html = "" }) {
  const inert = document.createElement("template");
  inert.innerHTML = html.replace(/<[^>]*>/g, "");
  const shown = html ? details.querySelector("summary") : details;
  return folded(`${shown.textContent} ${inert.content.textContent}`);
}

async function matching(typed) {
  const wanted = folded(typed);
  const exact = rankings.filter(({ id }) => id === typed);
  const begun = exact.length ? exact : rankings.filter(({ id }) => folded(id).startsWith(wanted));
  if (begun.length) return [begun, "by id"];
  await unpacked;
  const holding = rankings.filter((each) => (each.text ??= textOf(each)).includes(wanted));
  return [holding, "by text"];
}

const field = document.querySelector("input");
async function find() {
  const typed = field.value;
  const [found, how] = await matching(typed.trim());
  if (typed !== field.value) return;
  const shown = new Set(found);
  for (const ranking of rankings) ranking.details.hidden = !shown.has(ranking);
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
