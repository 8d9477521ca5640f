// What a draft rule or term would change in the file given with --threads.
import { h, notice, prose } from "../shared/dom.js";
import { change, paragraph, percent, plural } from "./text.js";

const SHOWN_AT_FIRST = 4;
const UNHEEDED = "This edit cannot change it: the system is a saved model, or has no member that reads these files. " +
  "A preset reads the rules given with `--rules DIR`.";

export function effectCards(effect) {
  if (!effect) return notice("plain", prose("With `--threads FILE`, this also shows which real questions an edit gains and loses."));
  return [mapCard(effect), effect.changes.length ? effect.changes.map(changeCard)
    : h("p.faint", "No question or answer is gained or lost.")];
}

function mapCard({ heeded, map_before, map_after, better, worse, p }) {
  if (map_after === null) return null;
  const moved = better + worse > 0;
  return h(".card.map",
    h("h3", "MAP of the served system"),
    h(".row", moved && h("span.figure.faint", percent(map_before, 2), " →"), h("span.figure", percent(map_after, 2)),
      moved && change(map_after, map_before, 2)),
    moved && h("p.faint", `${plural(better, "query", "queries")} better, ${worse} worse; `,
      p < 0.001 ? "p < 0.001" : `p = ${p.toFixed(3)}`, p >= 0.05 && ", which chance could explain"),
    !heeded && h("p.faint", prose(UNHEEDED)));
}

function changeCard({ kind, name, direction, count, samples }) {
  const [verb, tone] = direction === "gained" ? ["gains", "good"] : ["loses", "bad"];
  const style = kind === "term" ? "term shared" : "rule matched";
  const texts = samples.map((sample) => paragraph("sample", sample.text, [{ ...sample, style, title: name }]));
  const summary = samples.length < count ? `The shortest ${samples.length} of them` : "All of them";
  return h(`.card.stack.change.${direction}`,
    h(".row", h("code.grow", name), h(`span.chip.${tone}`, `${verb} ${plural(count, kind === "answer" ? "answer" : "question")}`)),
    texts.slice(0, SHOWN_AT_FIRST),
    texts.length > SHOWN_AT_FIRST && h("details", h("summary.faint", summary), texts.slice(SHOWN_AT_FIRST)));
}

export function failureCard({ rule, text, reason }, ...place) {
  return h(".card.stack.failure", h(".row", h("code.grow", rule), place), paragraph("sample", text), h("p.reason", prose(reason)));
}
