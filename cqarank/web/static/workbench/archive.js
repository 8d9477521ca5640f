// Asking the archive given with --index.
import { h, notice } from "../shared/dom.js";
import { call, live } from "../shared/requests.js";
import { folded, verdict } from "./ranking.js";
import { empty, paragraph, plural, textBox } from "./text.js";

export function archivePage(server) {
  const question = textBox("textarea.whole", { rows: 4 });
  const conditions = h("textarea", { rows: 2, spellcheck: "false", placeholder: "tags=asthma\nvotes>=3" });
  const partial = h("input", { type: "checkbox" });
  const result = h(".pane.stack.detail");
  const refresh = live(result, load, draw);

  async function load() {
    const where = conditions.value.split("\n").filter((line) => line.trim());
    return question.value.trim() && { where, ...(await call("ask", { question: question.value, where, partial: partial.checked })) };
  }

  function draw(reply) {
    if (!reply) return empty("Ask the archive", `It holds ${plural(server.archive, "post")}.`);
    if (!reply.candidates.length) return empty("No post is near this question", reply.where.length > 0 && "Try fewer conditions.");
    return [
      h(".card.stack.query.on-paper", h("h3", "Question"), paragraph("question", reply.question), reply.where.map((line) => h("code", line))),
      reply.read_as.trim() !== reply.question.trim() && h("p.read-as", "Read as: ", h("bdi", reply.read_as)),
      summary(reply),
      reply.candidates.map(card),
    ];
  }

  const form = h("aside.stack.form", { oninput: refresh }, h("label", "Question", question),
    h("label.row", partial, "The last word may be unfinished"), h("label", "Conditions, one a line", conditions));
  return { element: h(".page.wide.archive", form, result), show: () => refresh() };
}

function summary({ answered, on_topic, candidates }) {
  if (answered) {
    return candidates.some((post) => post.relevant && post.answers)
      ? notice("good", "The archive answers this question.")
      : notice("gold", "This has been asked before, but no relevant post here has an answer.");
  }
  return notice("gold", on_topic
    ? "The archive has related posts, but none that clearly answers this question."
    : "The archive has nothing on this question. These are only the nearest posts.");
}

function card(post, n) {
  const facts = [post.votes !== null && plural(post.votes, "vote"), post.created?.slice(0, 10)].filter(Boolean);
  const body = post.question.slice(post.title?.length ?? 0).trim();
  return h("article.card.candidate", verdict({ ...post, rank: n + 1 }),
    h(".stack.pair",
      h(".row", h("span.faint", "id ", h("bdi.id", post.id), facts.map((fact) => ` · ${fact}`)), post.tags.map((tag) => h("bdi.chip", tag))),
      post.title && paragraph("question.title", post.title),
      body && folded(paragraph("question", body)),
      post.differs.map(([asked, offered]) => h("p.differs", "Differs: it has ", h("bdi", offered), ", where you asked ", h("bdi", asked))),
      h("h3.answer-title", answerTitle(post)),
      post.answer && folded(paragraph("answer", post.answer)),
      post.url && link(post.url)));
}

function answerTitle({ answers, accepted }) {
  if (!answers) return "No answer";
  return (accepted ? "Accepted answer" : answers > 1 ? "Best answer" : "Answer") + (answers > 1 ? `, of ${answers}` : "");
}

/** An address comes from the forum's data, so only a web page's may be followed. */
function link(url) {
  return /^https?:\/\//i.test(url) ? h("a.faint.url", { href: url, target: "_blank", rel: "noreferrer" }, url) : h("span.faint.url", url);
}
