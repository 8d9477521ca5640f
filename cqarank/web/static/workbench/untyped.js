// The file's questions that have no type, by phrasing, and the rules that are proposed for them.
import { direction, fill, h, notice, prose, refill } from "../shared/dom.js";
import { attempt, call, livePanel } from "../shared/requests.js";
import { address } from "./address.js";
import { threadLink } from "./effect.js";
import { pager, keyboardList, withCurrent } from "./lists.js";
import { saveMark } from "./marks.js";
import { proposalsPane } from "./proposals.js";
import { typeFiles } from "./rules/drafts.js";
import { typeOf } from "./rules/types.js";
import { empty, paragraph, plural, textBox } from "./text.js";

/** Two special entries of the list. No real phrasing has brackets, so they cannot clash with one. */
const [ALL, NO_PHRASING] = ["(all)", "(no question word)"];

export function untypedPage(server, rules) {
  let view = { group: "", words: "", skip: 0 };
  const words = textBox("input", { type: "search", placeholder: "Search by words", "aria-label": "Search" });
  const [totals, list, detail] = [h("p.faint"), keyboardList(), h(".pane.stack.detail")];
  const refresh = livePanel(detail, load, draw);
  const proposals = proposalsPane(server, rules.editProposal, refresh);
  const proposalsFrame = h(".pane", proposals.element);
  const addressOf = (changes) => {
    const { group, ...settings } = { ...view, skip: 0, ...changes };
    return address("untyped", group, settings);
  };

  function load() {
    const phrasing = ["", ALL].includes(view.group) ? {} : { phrasing: view.group === NO_PHRASING ? "" : view.group };
    return call(`workbench/untyped?${new URLSearchParams({ words: view.words, skip: view.skip, ...phrasing })}`);
  }

  function entry(group, title, count) {
    return h("a.entry", { href: addressOf({ group }), "data-key": group }, h(".row", direction(title), h("span.grow", title), h("span.faint", count?.toLocaleString("en"))));
  }

  function draw(reply) {
    const { questions, untyped, found, groups, phrasing, samples } = reply;
    fill(totals, `${untyped.toLocaleString("en")} of ${plural(questions, "question")} ${untyped === 1 ? "has" : "have"} no type`);
    const entries = [entry("", "Proposed rules"), entry(ALL, view.words ? "All that match" : "All questions", found),
      ...groups.map(({ phrasing, count }) => entry(phrasing || NO_PHRASING, phrasing || NO_PHRASING, count))];
    refill(list, withCurrent(entries, view.group && (phrasing === null ? ALL : phrasing || NO_PHRASING)));
    detail.scrollTop = 0;
    if (!found) return untyped ? empty("No question matches", "The search takes whole words.") : empty("Every question has a type");
    const pages = () => pager(reply, (skip) => (location.hash = addressOf({ skip })));
    return [h("p.faint", "The shortest come first. Open a question to start a rule from it."), pages(), samples.map(question), pages()];
  }

  function question(sample) {
    const panel = h(".stack");
    const ontoggle = ({ target }) => target.open && attempt(panel, () => waysToStart(sample));
    return h("details.card.untyped", { ontoggle },
      h("summary", paragraph("question", sample.text, [{ ...sample, style: "rule matched" }])), panel);
  }

  async function waysToStart(sample) {
    const { text, start, end } = sample;
    const { language, rules: nearest } = await call("workbench/rules/nearest", { question: text });
    const types = h("select", { "aria-label": "Type" }, (await typeFiles(language)).map((file) =>
      new Option(file, file, false, file === nearest[0]?.file)));
    const phrase = Array.from(text).slice(start, end).join("").replaceAll('"', "");
    const [opening, status] = [{ pattern: phrase && `"${phrase}"` }, h(".status")];
    function button(name, fileOf, how) {
      return h("button.small", { onclick: () => attempt(status, () => rules.start({ file: fileOf(), language }, text, how), "Not started") }, name);
    }
    async function mark() {
      await saveMark(text, typeOf(types.value), true);
      return notice("good", `Marked as ${typeOf(types.value)}. The mark fails until a rule gives it that type.`);
    }
    const markButton = !server.rules_locked && h("button.small", { onclick: () => attempt(status, mark, "Not marked") }, "Mark as this type");
    return [
      h(".row", types.length > 0 && [types, button("Start a rule", () => types.value, opening), markButton], button("Start a new type", () => "", opening), threadLink(sample)),
      status,
      nearest.length > 0 && h("h3", "The nearest rules"),
      nearest.map(({ rule, file, pattern, reason }) =>
        h(".row.near", h(".grow", h("code", rule), h("p.faint", prose(pattern), ": ", prose(reason))),
          button("Add as its example", () => file, { rule }),
          button("Start from its pattern", () => file, { pattern }))),
    ];
  }

  function show(group, settings, tabOpened) {
    const typed = !tabOpened && (settings.words ?? "") !== view.words;
    const arriving = tabOpened || view.group !== "";
    view = { group, words: settings.words ?? "", skip: Math.max(0, parseInt(settings.skip) || 0) };
    if (words.value !== view.words) words.value = view.words;
    words.dispatchEvent(new Event("input"));
    refresh(typed ? new Event("input") : null);
    [detail.hidden, proposalsFrame.hidden] = [!group, Boolean(group)];
    if (!group && arriving) proposals.refresh();
  }

  words.oninput = () => words.value !== view.words && location.replace(addressOf({ words: words.value, group: ALL }));
  return { element: h(".page", h("aside", h(".stack.controls", words, totals), list), detail, proposalsFrame), show };
}
