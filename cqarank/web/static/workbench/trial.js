// Ranking a pasted query and its candidates.
import { h } from "../shared/dom.js";
import { ranking } from "./ranking.js";
import { call, live } from "./server.js";
import { empty, textBox } from "./text.js";

export function trialPage() {
  const query = textBox("textarea.whole", { rows: 4, spellcheck: "false" });
  const candidates = h("textarea", { rows: 18, spellcheck: "false" });
  const result = h(".pane.stack.detail");
  const refresh = live(result, load, (thread) =>
    thread ? ranking(thread) : empty("Try a query", "The ranking appears here as you type. Nothing is stored."));

  async function load() {
    const lines = candidates.value.split("\n").filter((line) => line.trim());
    const pairs = lines.map((line, n) => {
      const [question, ...answer] = line.split(/\t| \| /);
      return { id: n + 1, question, answer: answer.join(" ") };
    });
    return query.value.trim() && call("explain", { id: 1, query: query.value, candidates: pairs });
  }

  function take(thread) {
    const cell = (text) => text.replace(/[\s|]+/g, " ");
    const given = thread.candidates.toSorted((a, b) => a.position - b.position);
    candidates.value = given.map((pair) => [cell(pair.question), cell(pair.answer)].join(" | ")).join("\n\n");
    query.value = thread.query;
    query.dispatchEvent(new Event("input"));
    location.hash = "try";
  }

  const form = h("aside.stack.form", { oninput: refresh },
    h("label", "Query", query),
    h("label", "Candidates", candidates),
    h("p.faint", "One a line. An answer may follow its question after “ | ” or a tab, as pasted from a spreadsheet."));
  return { element: h(".page.wide", form, result), show: () => refresh(), take };
}
