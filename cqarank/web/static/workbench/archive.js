// Asking the archive given with --index.
import { h } from "../shared/dom.js";
import { call, live } from "../shared/requests.js";
import { folded, verdict } from "./ranking.js";
import { empty, paragraph, plural, textBox } from "./text.js";

export function archivePage(server) {
  const question = textBox("textarea.whole", { rows: 6 });
  const result = h(".pane.stack.detail");
  const load = async () => question.value.trim() && call("ask", { question: question.value });
  const refresh = live(result, load, draw);

  function draw(reply) {
    if (!reply) return empty("Ask the archive", `It holds ${plural(server.archive, "pair")}.`);
    if (!reply.candidates.length) return empty("No pair shares a word with this question");
    return reply.candidates.map((pair, n) =>
      h("article.card.candidate", verdict({ ...pair, rank: n + 1 }),
        h(".stack.pair", h("span.faint", "id ", h("bdi.id", pair.id)),
          paragraph("question", pair.question), folded(paragraph("answer", pair.answer)))));
  }

  const form = h("aside.form", { oninput: refresh }, h("label", "Question", question));
  return { element: h(".page.wide", form, result), show: () => refresh() };
}
