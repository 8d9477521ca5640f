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
    if (!reply) return empty("Ask the archive", `It holds ${plural(server.archive, "post")}.`);
    if (!reply.candidates.length) return empty("No post is near this question");
    const cards = reply.candidates.map(card);
    if (reply.answered) return cards;
    return [h("p.faint", "The archive does not answer this. These are only the nearest posts."), ...cards];
  }

  function card(post, n) {
    const facts = [post.votes !== null && plural(post.votes, "vote"), post.accepted && "accepted",
      post.created?.slice(0, 10), ...post.tags].filter(Boolean);
    return h("article.card.candidate", verdict({ ...post, rank: n + 1 }),
      h(".stack.pair",
        h("span.faint", "id ", h("bdi.id", post.id), ...facts.flatMap((fact) => [" · ", h("bdi", fact)])),
        paragraph("question", post.question), folded(paragraph("answer", post.answer))));
  }

  const form = h("aside.form", { oninput: refresh }, h("label", "Question", question));
  return { element: h(".page.wide", form, result), show: () => refresh() };
}
