// What a draft rule or term would change in the file given with --threads.
import { h, notice, prose, sentence } from "../shared/dom.js";
import { address } from "./address.js";
import { change, paragraph, percent, plural } from "./text.js";

const SHOWN_AT_FIRST = 4;
const KINDS = { question: ["type", "question"], answer: ["type", "answer"], term: ["term", "question"], conflict: ["conflict", "candidate"] };
const NO_EFFECT = "This edit cannot change it: the system is a saved model, or has no member that reads these files. " +
  "A preset reads the rules given with `--rules DIR`.";

export function effectCards(effect, unchanged = "No question or answer gains or loses a type or a term.") {
  if (!effect) return notice("plain", prose("With `--threads FILE`, this also shows which real questions an edit gains and loses."));
  const { typed_before: before, typed_after: after, changes } = effect;
  return [
    mapCard(effect),
    before !== after && h("p.typed", `Questions with a type: ${before.toLocaleString("en")} → `, h("b", after.toLocaleString("en"))),
    changes.length ? changes.map(changeCard) : h("p.faint", unchanged),
  ];
}

function mapCard({ affects_system, label_model, map_before, map_after, better, worse, p }) {
  if (map_after === null) return null;
  const moved = better + worse > 0;
  return h(".card.map",
    h("h3", "MAP of the served system", label_model && ", model-labelled"),
    h(".row", moved && h("span.figure.faint", percent(map_before, 2), " →"), h("span.figure", percent(map_after, 2)),
      moved && change(map_after, map_before, 2)),
    moved && h("p.faint", `${plural(better, "query", "queries")} better, ${worse} worse; `,
      p < 0.001 ? "p < 0.001" : `p = ${p.toFixed(3)}`, p >= 0.05 && ", which chance could explain"),
    !affects_system && h("p.faint", prose(NO_EFFECT)));
}

function changeCard({ kind, name, direction, count, samples }) {
  const [verb, tone] = direction === "gained" ? ["gains", "good"] : ["loses", "bad"];
  const [what, noun] = KINDS[kind];
  const texts = samples.map((sample) => sampleOf(sample, kind === "term" ? "term shared" : "rule matched"));
  return h(`.card.stack.change.${direction}`,
    h(".row", h("span.grow", h("span.faint", what), " ", h("code", prose(name))), h(`span.chip.${tone}`, `${verb} ${plural(count, noun)}`)),
    texts.slice(0, SHOWN_AT_FIRST),
    texts.length > SHOWN_AT_FIRST && h("details", h("summary.faint", extent(samples, count)), texts.slice(SHOWN_AT_FIRST)));
}

const extent = (samples, count) => (samples.length < count ? `The shortest ${samples.length} of them` : "All of them");

/** The samples, with a note if they are fewer than all `count` texts. */
export function samplesOf(samples, count) {
  return [samples.length < count && h("p.faint", extent(samples, count)), samples.map((sample) => sampleOf(sample))];
}

export function refusals(problems) {
  return problems.map(({ message }) => notice("bad", h("b", "Cannot be saved"), ": ", sentence(message)));
}

/** The marks that a draft would break. They do not stop a save. */
export function markCards({ count, failures, problem }) {
  if (problem) return notice("gold", "The marks cannot be read: ", sentence(problem));
  if (!failures.length) return count > 0 && notice("good", `${plural(count, "mark holds", "marks hold")}.`);
  const cards = failures.map((failure) => failureCard(failure));
  return h("details.broken-marks", h("summary.notice.gold", plural(failures.length, "marked type fails", "marked types fail")), h(".stack", cards));
}

export function threadLink({ thread, candidate }) {
  return h("a.faint.thread-link", { href: address("threads", thread, { at: candidate }) }, "Thread ", h("bdi", thread));
}

/** A text of the file with its match marked, a link to its thread, and any `controls`. */
export function sampleOf(sample, style = "rule matched", ...controls) {
  return h(".linked", paragraph("sample", sample.text, [{ ...sample, style }]), h(".row", threadLink(sample), controls));
}

export function failureCard({ rule, text, reason }, ...place) {
  return h(".card.stack.failure", h(".row", h("code.grow", rule), place), paragraph("sample", text), h("p.reason", prose(reason)));
}
