// The file's questions that have no type, by phrasing. A rule can start from any of them.
import { direction, fill, h, prose } from "../shared/dom.js";
import { attempt, call, live } from "../shared/requests.js";
import { address } from "./address.js";
import { walkableList, withCurrent } from "./lists.js";
import { askFileName, typeFiles } from "./rules/drafts.js";
import { empty, paragraph, plural } from "./text.js";

const NO_PHRASING = "(no question word)";

export function untypedPage(startRule) {
  let [groups, chosen] = [[], ""];
  const [totals, list, detail] = [h("p.faint.controls"), walkableList(), h(".pane.stack.detail")];
  const refresh = live(list, () => call("workbench/untyped"), drawList);

  function drawList({ questions, untyped, groups: found }) {
    groups = found.map((group) => ({ ...group, name: group.phrasing || NO_PHRASING }));
    fill(totals, `${untyped.toLocaleString("en")} of ${plural(questions, "question")} ${untyped === 1 ? "has" : "have"} no type`);
    const entries = groups.map(({ name, count }) =>
      h("a.entry", { href: address("untyped", name), "data-key": name }, h(".row", direction(name), h("span.grow", name), h("span.faint", count))));
    return withCurrent(entries, drawGroup());
  }

  function drawGroup() {
    const group = groups.find(({ name }) => name === chosen) ?? groups[0];
    fill(detail, !group ? empty("Every question has a type") : [
      h("p.faint", group.count > group.samples.length && `The shortest ${group.samples.length} of ${group.count}. `, "Open a question to start a rule from it."),
      group.samples.map(question),
    ]);
    detail.scrollTop = 0;
    return group?.name;
  }

  function question(sample) {
    const panel = h(".stack");
    const ontoggle = ({ target }) => target.open && attempt(panel, () => starts(sample));
    return h("details.card.untyped", { ontoggle },
      h("summary", paragraph("question", sample.text, [{ ...sample, style: "rule matched" }])), panel);
  }

  async function starts({ text, start, end }) {
    const { language, rules: nearest } = await call("workbench/rules/nearest", { question: text });
    const types = h("select", { "aria-label": "Type" }, (await typeFiles(language)).map((file) =>
      new Option(file, file, false, file === nearest[0]?.file)));
    const phrase = Array.from(text).slice(start, end).join("").replaceAll('"', "");
    const [opening, status] = [{ pattern: phrase && `"${phrase}"` }, h(".status")];
    function button(name, fileOf, how) {
      const begin = (file) => file && attempt(status, () => startRule(file, text, how), "Not started");
      return h("button.small", { onclick: () => begin(fileOf()) }, name);
    }
    return [
      h(".row", types, button("Start a rule", () => types.value, opening), button("Start a new type", () => askFileName(language), opening)),
      status,
      nearest.length > 0 && h("h3", "The nearest rules"),
      nearest.map(({ rule, file, pattern, reason }) =>
        h(".row.near", h(".grow", h("code", rule), h("p.faint", prose(pattern), ": ", prose(reason))),
          button("Add as its example", () => file, { rule }),
          button("Start from its pattern", () => file, { pattern }))),
    ];
  }

  function show(name, _, entered) {
    chosen = name;
    if (entered) refresh();
    else withCurrent(list.querySelectorAll(".entry"), drawGroup());
  }

  return { element: h(".page", h("aside", totals, list), detail), show };
}
