// One explained thread: the query, and its candidates best first.
import { h } from "../shared/dom.js";
import { legend, shortName } from "./legend.js";
import { markButtons } from "./marks.js";
import { paragraph, signed } from "./text.js";

const LONG = 300;
const LABEL_STYLES = { direct: ".gold.solid", relevant: ".gold", irrelevant: "" };

/** `canMark` gives each question's types their buttons for right and wrong. */
export function ranking(thread, server, { heading, canMark } = {}) {
  const labeller = server.label_model ? "model" : "gold";
  const partsOf = (name) => thread.candidates.map((candidate) => candidate.members[name]);
  // Hide a part that has no score and adds the same to every candidate, such as the intercept.
  const names = Object.keys(thread.candidates[0]?.members ?? {}).filter((name) =>
    partsOf(name).some((part, _, [first]) => part.score !== null || part.contribution !== first.contribution));
  const lifts = names.map((name) => liftsOf(partsOf(name)));
  const largest = lifts.flat().reduce((most, lift) => Math.max(most, Math.abs(lift)), 1e-9);
  const cards = thread.candidates.map((candidate, row) =>
    candidateCard(candidate, { canMark, labeller }, names.map((name, n) => member(name, candidate.members[name], lifts[n][row] / largest))));
  const jump = ({ rank, label }, n) =>
    h("button", { "data-label": label, title: label, onclick: () => cards[n].scrollIntoView() }, rank);
  return [
    h(".card.stack.query",
      h(".row", h("h3", "Query"), recognised(thread.rules, canMark && thread.query), h(".grow"), heading),
      paragraph(thread.query.length > LONG ? "question" : "asked", thread.query, marksOf(thread, "query")),
      thread.candidates.some(({ label }) => label) && h(".row.strip", h("h3", server.label_model ? "Model's labels by rank" : "Gold by rank"), thread.candidates.map(jump))),
    legend(names, server),
    cards,
  ];
}

export function scoreColumn({ rank, score, relevant }) {
  return h(`.verdict${relevant ? ".yes" : ""}`,
    h(".rank", rank), h(".score", score.toFixed(3)), h(".call", relevant ? "✓ true" : "false"));
}

/** A long text shows its first lines until it is asked for. */
export function collapsible(text) {
  if (text.textContent.length <= 2 * LONG) return text;
  const toggle = ({ target }) => (target.textContent = text.classList.toggle("brief") ? "Show all" : "Show less");
  text.classList.add("brief");
  return [text, h("button.link.faint", { onclick: toggle, dir: text.dir }, "Show all")];
}

/** A member's contributions less their mean. What it adds to every candidate does not affect the order. */
function liftsOf(parts) {
  const mean = parts.reduce((sum, { contribution }) => sum + contribution, 0) / parts.length;
  return parts.map(({ contribution }) => contribution - mean);
}

function candidateCard(candidate, { canMark, labeller }, members) {
  const { id, label, position, facts = {}, rules, differs = [] } = candidate;
  return h("article.card.candidate", { "data-label": label, "data-id": id },
    scoreColumn(candidate),
    h(".stack.pair",
      h(".row",
        label && h(`span.chip.label${LABEL_STYLES[label]}`, `${labeller}: ${label}`),
        h("span.faint", "id ", h("bdi.id", id), position != null && ` · search engine's no. ${position}`,
          Object.entries(facts).map(([name, value]) => ` · ${name} ${value}`)),
        h(".grow"), recognised(rules, canMark && candidate.question)),
      paragraph("question", candidate.question, marksOf(candidate, "question")),
      differs.length > 0 && h(".row.differs", differs.map(([asked, offered]) =>
        h("span.chip.bad", "differs: ", h("bdi", offered), ", where the query has ", h("bdi", asked)))),
      candidate.answer && collapsible(paragraph("answer", candidate.answer, marksOf(candidate, "answer"))),
      h(".members", members)));
}

/** `lift` is from -1 to 1. */
function member(name, { score, contribution }, lift) {
  const bar = h(lift < 0 ? "i.down" : "i.up");
  bar.style.width = `${50 * Math.abs(lift)}%`;
  return h(".member", { title: `${name} adds ${signed(contribution, 3)}` },
    h(".name", shortName(name)), h(".row", h("b", score === null ? "–" : score.toFixed(2)), h(".bar", bar)));
}

/** The types that the rules found, as plain text, since they may have no part in the rank. Given a `question`, each has buttons to mark it. */
function recognised(rules, question) {
  const byType = Map.groupBy(rules, (rule) => (rule.kind === "answer" ? "answers " : "asks ") + rule.type);
  const types = [...byType].map(([name, own], n) =>
    [n > 0 && ", ", h("span", { title: [...new Set(own.map((rule) => rule.id))].join("\n") }, name),
      question && own[0].kind !== "answer" && markButtons(question, own[0].type)]);
  return types.length > 0 && h("span.faint.recognised", "Recognised: ", types);
}

function marksOf({ terms, rules }, field) {
  const marks = [
    ...terms.map((term) => ({
      ...term,
      style: `term ${term.shared ? "shared" : ""} ${term.negated ? "negated" : ""}`,
      title: `${term.concept} (${term.category})${term.negated ? ", negated" : ""}`,
    })),
    ...rules.map((rule) => ({ ...rule, style: "rule", title: `rule ${rule.id}` })),
  ];
  return marks.filter((mark) => mark.field === field);
}
