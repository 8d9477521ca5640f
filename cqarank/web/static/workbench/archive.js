// Asking the archive given with --index.
import { h, notice, sentence } from "../shared/dom.js";
import { call, livePanel } from "../shared/requests.js";
import { address } from "./address.js";
import { collapsible, scoreColumn } from "./ranking.js";
import { empty, paragraph, plural, textBox } from "./text.js";

const WATCH_MS = 3000;

export function archivePage(server) {
  const question = textBox("textarea.whole", { rows: 4 });
  const conditions = h("textarea", { rows: 2, spellcheck: "false", placeholder: "tags=asthma\nvotes>=3" });
  const partial = h("input", { type: "checkbox" });
  const result = h(".pane.stack.detail");
  const refresh = livePanel(result, load, draw);
  let [archive, written] = [server, null];

  async function load() {
    if (!element.hidden) {
      written = address("archive", "", { question: question.value, where: conditions.value, partial: partial.checked });
      location.replace(written);
    }
    const where = conditions.value.split("\n").filter((line) => line.trim());
    const [body, warnings] = [{ question: question.value, where, partial: partial.checked }, []];
    return question.value.trim() && { where, warnings, ...(await call("ask", body, (text) => warnings.push(text))) };
  }

  function draw(reply) {
    if (!reply) return empty("Ask the archive", `It holds ${plural(archive.archive, "post")}.`);
    const warnings = reply.warnings.map((text) => notice("gold", sentence(text)));
    if (!reply.candidates.length) return [warnings, empty("No post is near this question", reply.where.length > 0 && "Try fewer conditions.")];
    return [
      h(".card.stack.query.on-paper", h("h3", "Question"), paragraph("question", reply.question), reply.where.map((line) => h("code", line))),
      warnings,
      reply.read_as.trim() !== reply.question.trim() && h("p.read-as", "Read as: ", h("bdi", reply.read_as)),
      summary(reply, partial.checked),
      reply.candidates.map(card),
    ];
  }

  /** Ask again once the archive has changed, so that a deleted post leaves the screen. */
  async function refreshIfStale() {
    if (element.hidden || document.hidden) return;
    const now = await call("health").catch(() => archive);
    if (now.revision === archive.revision) return;
    archive = now;
    refresh();
  }

  function show(_, settings, tabOpened) {
    // Ignore an address that this page wrote itself. The user may have typed more since then.
    if (!tabOpened && location.hash === written) return;
    [question.value, conditions.value, partial.checked] = [settings.question ?? "", settings.where ?? "", Boolean(settings.partial)];
    question.dispatchEvent(new Event("input"));
    refresh();
  }

  const form = h("aside.stack.form", { oninput: refresh }, h("label", "Question", question),
    h("label.check", partial, "The last word may be unfinished"), h("label", "Conditions, one a line", conditions));
  const element = h(".page.wide.archive", form, result);
  setInterval(refreshIfStale, WATCH_MS);
  return { element, show, refreshIfStale };
}

function summary({ answered, on_topic, candidates }, partial) {
  if (answered) {
    return candidates.some((post) => post.relevant && post.answers)
      ? notice("good", "The archive answers this question.")
      : notice("gold", "This has been asked before, but no relevant post here has an answer.");
  }
  if (!on_topic && !candidates.some((post) => post.relevant)) {
    return notice("gold", "The archive has nothing on this question. These are only the nearest posts.");
  }
  return notice("gold", partial ? "These posts match the question so far." : "The archive has related posts, but none that clearly answers this question.");
}

function card(post, n) {
  const facts = [post.votes !== null && plural(post.votes, "vote"), post.created?.slice(0, 10)].filter(Boolean);
  const body = post.title ? post.question.slice(post.title.length + 1) : post.question;
  const bodyStart = Array.from(post.question).length - Array.from(body).length;
  const marks = (matches) => matches.map(([start, end]) => ({ start, end, style: "shared", title: "A word of the question" }));
  const inTitle = post.matches.filter(([start]) => start < bodyStart);
  const inBody = post.matches.slice(inTitle.length).map((span) => span.map((place) => place - bodyStart));
  return h("article.card.candidate", scoreColumn({ ...post, rank: n + 1 }),
    h(".stack.pair",
      h(".row", h("span.faint", "id ", h("bdi.id", post.id), facts.map((fact) => ` · ${fact}`)), post.tags.map((tag) => h("bdi.chip", tag))),
      post.title && paragraph("question.title", post.title, marks(inTitle)),
      body && collapsible(paragraph("question", body, marks(inBody))),
      credit(post.author, post.licence),
      post.differs.map(([asked, offered]) =>
        h("p.differs", h("span.chip.bad", "Differs: it has ", h("bdi", offered), ", where you asked ", h("bdi", asked)))),
      h("h3.answer-title", answerTitle(post)),
      post.answer && answer({ text: post.answer, author: post.answer_author, licence: post.answer_licence, links: post.links }),
      post.other_answers.length > 0 && h("details.others",
        h("summary.faint", plural(post.other_answers.length, "other answer")), post.other_answers.map((each) => h(".stack.pair", answer(each)))),
      post.url && link(post.url)));
}

function answer({ text, author, licence, links }) {
  return [collapsible(paragraph("answer", text)), links.map((each) => link(each.url, each.text)), credit(author, licence)];
}

function credit(author, licence) {
  return (author || licence) && h("p.faint", author && ["by ", h("bdi", author)], author && licence && " · ", licence);
}

function answerTitle({ answers, accepted }) {
  if (!answers) return "No answer";
  return (accepted ? "Accepted answer" : answers > 1 ? "Best answer" : "Answer") + (answers > 1 ? `, of ${answers}` : "");
}

/** An address comes from the forum's data, so only http and https become links. */
function link(url, words) {
  const text = words && words !== url ? [h("bdi", words), `: ${url}`] : url;
  return /^https?:\/\//i.test(url) ? h("a.faint.url", { href: url, target: "_blank", rel: "noreferrer" }, text) : h("span.faint.url", text);
}
