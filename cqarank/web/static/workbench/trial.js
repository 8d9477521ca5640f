// Ranking what is typed. There is one trial for the user's own text, and one for each thread taken from the file.
import { fill, h, notice, prose, refill, removeFocused } from "../shared/dom.js";
import { attempt, call, livePanel } from "../shared/requests.js";
import { address } from "./address.js";
import { ranking } from "./ranking.js";
import { empty, autoSized, textBox } from "./text.js";

const STORED = "cqarank trials";

export function trialPage(server) {
  /** The key is the id of the thread that a trial began as, or "". The browser keeps them until this tab is closed. */
  const trials = new Map([["", { query: "", typed: "" }], ...JSON.parse(sessionStorage.getItem(STORED) ?? "[]")]);
  let shown;
  const [links, status, form, result] = [h(".row.trials"), h(".status"), h(".stack"), h(".pane.stack.detail")];
  const refresh = livePanel(result, load, draw);

  function edited(cause) {
    refresh(cause);
    try {
      sessionStorage.setItem(STORED, JSON.stringify([...trials]));
    } catch {
      fill(status, notice("gold", "This is too long for the browser to keep, so a reload will lose it."));
    }
  }

  async function load() {
    const [trial, warnings] = [trials.get(shown), []];
    const thread = trial?.query.trim() && await call("workbench/try", trial, (text) => warnings.push(text));
    return { thread, warnings };
  }

  function draw({ thread, warnings }) {
    if (!thread) return empty("Try a query", "The ranking appears here as you type. Your text is kept in this browser tab only, until you close it.");
    return [[...thread.notes, ...warnings].map((text) => notice("gold", prose(text))), ranking(thread, server)];
  }

  function box(owner, key, selector, settings) {
    const oninput = ({ target }) => (owner[key] = target.value);
    return autoSized(textBox(selector, { ...settings, oninput }, owner[key]));
  }

  function keptPair(trial, pair) {
    function remove() {
      trial.kept.splice(trial.kept.indexOf(pair), 1);
      removeFocused(card);
      edited();
    }
    const card = h(".stack.kept",
      h(".row.faint", h("span.grow", "id ", h("bdi", pair.id)), h("button.link", { onclick: remove }, "Remove")),
      box(pair, "question", "textarea.whole", { rows: 1, "aria-label": "Question" }),
      box(pair, "answer", "textarea.whole.faint", { rows: 1, "aria-label": "Answer" }));
    return card;
  }

  function fields(trial) {
    return [
      trial.thread && h("p.faint", "Ranked as in the file: with its word statistics, and each candidate's position and facts. ",
        h("button.link", { onclick: () => trials.delete(shown) && show(shown) }, "Start again")),
      h("label", "Query", box(trial, "query", "textarea.whole", { rows: 3, "aria-label": "Query" })),
      trial.kept?.map((pair) => keptPair(trial, pair)),
      h("label", trial.thread ? "More candidates" : "Candidates",
        box(trial, "typed", "textarea", { rows: trial.thread ? 3 : 14, "aria-label": "Candidates" })),
      h("p.faint", "One a line, with any answer after “ | ”. Or paste a spreadsheet's questions and answers, with or without a header row."),
    ];
  }

  async function take(id) {
    const { query, candidates } = await call(`workbench/thread?${new URLSearchParams({ id })}`);
    const kept = candidates.toSorted((a, b) => a.row - b.row).map(({ id, question, answer }) => ({ id, question, answer }));
    trials.set(id, { query, typed: "", thread: id, kept });
    if (id === shown) show(id);
  }

  function show(id) {
    shown = id;
    fill(links, (trials.size > 1 || id) && [...trials.keys()].map((each) =>
      h("a.chip", { href: address("try", each), "aria-current": each === id && "true" }, each ? ["Thread ", h("bdi", each)] : "Your own")));
    refill(form, trials.has(id) && fields(trials.get(id)));
    attempt(status, async () => (trials.has(id) ? null : take(id)));
    edited();
  }

  return { element: h(".page.wide.trial", h("aside.stack.form", { oninput: edited }, links, status, form), result), show };
}
