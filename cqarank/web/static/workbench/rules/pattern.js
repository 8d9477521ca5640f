// A pattern as a row of parts. The row runs left to right, as in the file, and each phrase its own way.
import { fill, h } from "../../shared/dom.js";
import { box, changed, menu } from "./fields.js";
import { formatPattern, parsePattern } from "./syntax.js";

const KINDS = { list: "word list", phrase: "phrase", term: "term" };
export const SIGNS = {
  "^": "start of text", "^^": "start of sentence", $$: "end of sentence", $: "end of text", "(": "value begins", ")": "value ends",
};

export function patternRow(field, { dir, openList }, extracts) {
  const parts = parsePattern(field.text);
  const row = h(".row.pattern", { "data-id": field.id, role: "group", "aria-label": "Pattern" });
  const write = () => Object.assign(field, { text: formatPattern(parts), children: null });

  /** Return a handler that runs `action`, redraws the row, and focuses the part. */
  const edit = (part, action) => () => {
    action();
    write();
    draw();
    const own = row.children[parts.indexOf(part)] ?? row.lastChild;
    ([...own.querySelectorAll("input")].at(-1) ?? own.querySelector("summary")).focus();
    changed(row);
  };
  const typed = (owner, key) => (text) => {
    owner[key] = text;
    write();
  };

  function choiceBox(choice) {
    const settings = choice.kind === "phrase" ? { dir } : { list: `${choice.kind}-names` };
    const label = KINDS[choice.kind];
    return h(`span.choice.${choice.kind}`, box(choice.text, typed(choice, "text"), { label, placeholder: label, ...settings }));
  }

  function partContent(part) {
    if (part.choices) return [part.choices.map((choice, n) => [n > 0 && h("span.faint", "or"), choiceBox(choice)]), part.optional && h("span.faint", "optional")];
    if ("gap" in part) return [h("span.faint", "up to"), box(part.gap, typed(part, "gap"), { label: "gap", inputmode: "numeric" }), h("span.faint", "words")];
    return Object.hasOwn(SIGNS, part.sign) ? h("span.faint", SIGNS[part.sign]) : box(part.sign, typed(part, "sign"), { label: "part" });
  }

  function commands(part, place) {
    const move = (to) => to in parts && edit(part, () => parts.splice(to, 0, ...parts.splice(place, 1)));
    const lists = part.choices?.filter(({ kind }) => kind === "list") ?? [];
    const forChoices = part.choices && {
      ...Object.fromEntries(Object.entries(KINDS).map(([kind, name]) => [`Or a ${name}`, edit(part, () => part.choices.push({ kind, text: "" }))])),
      [part.optional ? "Make required" : "Make optional"]: edit(part, () => (part.optional = !part.optional)),
      ...Object.fromEntries(lists.map(({ text }) => [`Open ${text}`, text && (() => openList(text))])),
    };
    return { ...forChoices, "Move left": move(place - 1), "Move right": move(place + 1), Remove: edit(part, () => parts.splice(place, 1)) };
  }

  function additions() {
    const adding = (part) => edit(part, () => parts.splice(part.sign?.startsWith("^") ? 0 : parts.length, 0, part));
    const signs = Object.entries(SIGNS).filter(([sign]) => extracts || !"()".includes(sign));
    return Object.fromEntries([
      ...Object.entries(KINDS).map(([kind, name]) => [name, adding({ choices: [{ kind, text: "" }] })]),
      ["gap", adding({ gap: "2" })],
      ...signs.map(([sign, name]) => [name, adding({ sign })]),
    ]);
  }

  function draw() {
    return fill(row,
      parts.map((part, place) => h(part.optional ? ".part.optional" : ".part", partContent(part), menu("▾", "Change the part", () => commands(part, place)))),
      menu("+", "Add a part", additions));
  }

  return draw();
}
