// What the marks and figures of a ranking mean.
import { h } from "../shared/dom.js";

const OTHER_PARTS = { engine: "The place that the search engine gave the candidate.", fact: "A number that the file gives it." };

/** A member's name without the options that it shares with the whole server. */
export function shortName(name) {
  return name.replace(/[:,](lexicon|rules|encoding)=[^,]*/g, "").replace(/^([^:,]*),/, "$1:");
}

export function legend(names, { members, reads_rules }) {
  const about = (name) => h("p", h("code", shortName(name)), " ", members[name] ?? OTHER_PARTS[name.split(" ")[0]]);
  const part = reads_rules.length
    ? `Their whole part in the rank is what the member “${[...new Set(reads_rules)].join("” and “")}” adds.`
    : "No member of this system reads them, so they have no part in the rank.";
  return h("details.faint.legend",
    h("summary", "What the figures mean ", h("mark.term.shared", "term in common"), " ", h("mark.term", "other term"), " ",
      h("mark.term.negated", "negated"), " ", h("mark.rule", reads_rules.length ? "rule" : "rule, with no part in the rank")),
    h(".card.stack",
      h("p", h("b", "AP"), " (average precision) counts only the top ten: it is 100 if the relevant candidates among them all ",
        "come first, and 0 if there is none. ", h("b", "MAP"), " is its mean over the threads."),
      h("p", h("b", "Recognised"), " types, and underlines, are what the rules matched. ", part),
      h("p", "A ", h("b", "member"), " is one of the rankers that the system combines. Its figure is its own score, ",
        "and its bar how far that lifts the candidate above the thread's others, or lowers it."),
      names.map(about)));
}
