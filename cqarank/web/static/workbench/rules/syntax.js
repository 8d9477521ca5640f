// Parsing a pattern into parts for the form, and formatting it again. Only the server checks that it is valid.

const CHOICE = String.raw`"[^"]*"|<[^<>]*>|[\p{L}\p{M}\p{N}_\-]+`;
const PART = new RegExp(String.raw`(?<choices>(?:${CHOICE})(?:\s*\|\s*(?:${CHOICE}))*)\??(?![^\s()^$"<])|\^\^|\$\$|[()^$]|[^\s()]+`, "gu");
const AROUND = { list: ["", ""], phrase: ['"', '"'], term: ["<", ">"] };

/** Each part is {choices: [{kind, text}], optional}, or {gap}, or {sign} for anything else. */
export function parsePattern(text) {
  return [...text.replace(/[“”]/g, '"').replace(/\p{Cf}/gu, "").matchAll(PART)].map(({ 0: written, groups }) => {
    if (/^\.\.\p{Nd}+$/u.test(written)) return { gap: written.slice(2) };
    if (!groups.choices) return { sign: written };
    return { choices: groups.choices.match(new RegExp(CHOICE, "gu")).map(parseChoice), optional: written.endsWith("?") };
  });
}

function parseChoice(written) {
  const kind = { '"': "phrase", "<": "term" }[written[0]];
  return kind ? { kind, text: written.slice(1, -1) } : { kind: "list", text: written };
}

export function formatPattern(parts) {
  return parts.map(formatPart).filter(Boolean).join(" ");
}

function formatPart({ choices, optional, gap, sign }) {
  if (!choices) return sign ?? `..${gap}`;
  const filled = choices.map(({ kind, text }) => [kind, text.replace(/["“”<>]/g, "").trim()]).filter(([, text]) => text);
  const written = filled.map(([kind, text]) => AROUND[kind].join(text));
  return written.length ? written.join("|") + (optional ? "?" : "") : "";
}

/** The pattern with a list or a term under another name. One that does not use it stays as it is. */
export function renamedIn(text, kind, from, to) {
  const parts = parsePattern(text);
  const namesIn = (choice) => choice.text.split("|").map((name) => name.trim());
  const uses = parts.flatMap((part) => part.choices ?? []).filter((choice) => choice.kind === kind && namesIn(choice).includes(from));
  for (const choice of uses) choice.text = namesIn(choice).map((name) => (name === from ? to : name)).join("|");
  return uses.length ? formatPattern(parts) : text;
}
