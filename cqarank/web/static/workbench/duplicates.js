// The moderator's queue: groups of likely duplicates, to confirm or reject a pair at a time.
import { fill, h } from "../shared/dom.js";
import { attempt, call, livePanel } from "../shared/requests.js";
import { collapsible } from "./ranking.js";
import { empty, paragraph, plural } from "./text.js";

export function duplicatesPage() {
  const queue = h(".pane.stack.detail");
  const refresh = livePanel(queue, () => call("workbench/duplicates"), draw);

  function draw({ groups, waiting }) {
    const again = h("button", { onclick: () => refresh() }, "Look again");
    if (!groups.length) return [empty("No duplicates wait", "Decided pairs and closed posts are not listed."), h(".row", again)];
    const shown = groups.length < waiting ? `The first ${groups.length} of ${plural(waiting, "group")}` : plural(waiting, "group");
    return [h(".row", h("b", shown), h("span.faint", "Decisions are stored in the index. No post is closed or deleted."), again), groups.map(groupCard)];
  }

  return { element: h(".page.duplicates", queue), show: (_place, _settings, tabOpened) => tabOpened && refresh() };
}

function groupCard({ posts, pairs }) {
  const questions = new Map(posts.map((post) => [post.id, post.question]));
  const rows = pairs.map((pair) => pairRow(pair, questions));
  const confirmAll = async () => {
    for (const row of rows) await row.confirmIfOpen();
  };
  return h("article.card.stack.group",
    h(".row", h("h3", `Group of ${plural(posts.length, "post")}`), pairs.length > 1 && h("button", { onclick: confirmAll }, "Confirm the rest")),
    rows.map((row) => row.element));
}

function pairRow(pair, questions) {
  const [actions, errorPanel] = [h(".row", { "aria-live": "polite" }), h("div")];
  let same = pair.confirmed || null;

  const decide = (verdict) => attempt(errorPanel, async () => {
    await call("workbench/duplicates", { post: pair.duplicate_of, like: pair.id, same: verdict });
    const focused = actions.contains(document.activeElement);
    same = verdict;
    drawActions();
    if (focused) actions.querySelector("button").focus();
  }, "Not saved");

  function drawActions() {
    const button = (label, verdict) => h("button", { onclick: () => decide(verdict) }, label);
    fill(actions, h("span.faint", `score ${pair.score.toFixed(2)}`), same === null
      ? [button("Duplicate", true), button("Not a duplicate", false)]
      : [h(`span.chip.${same ? "good" : "bad"}`, same ? "confirmed" : "rejected"), button("Undo", null)]);
  }

  const side = (id, role) => h(".stack", h("span.faint", `${role}, id `, h("bdi.id", id)), collapsible(paragraph("question", questions.get(id))));
  drawActions();
  return {
    element: h(".stack.duplicate", h(".sides", side(pair.duplicate_of, "Earlier"), side(pair.id, "Later")), actions, errorPanel),
    confirmIfOpen: () => same === null && decide(true),
  };
}
