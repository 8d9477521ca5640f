// The file's questions that a rule matches, to be marked right or wrong.
import { h } from "../../shared/dom.js";
import { call, livePanel } from "../../shared/requests.js";
import { sampleOf } from "../effect.js";
import { pager } from "../lists.js";
import { loadMarks, markButtons } from "../marks.js";
import { editedDrafts } from "./drafts.js";

/** `id` is the field of the rule's id. Gives an element whose `refresh()` follows an edit. */
export function ruleReview(id, canMark) {
  let skip = 0;
  const panel = h(".stack.matches");
  const refresh = livePanel(panel, load, draw);

  async function load() {
    await loadMarks();
    return call(`workbench/rules/questions?${new URLSearchParams({ rule: id.text.trim(), skip })}`, editedDrafts());
  }

  function goToPage(to) {
    skip = to;
    refresh();
  }

  function draw(reply) {
    if (!reply.count) return h("p.faint", "It matches no question of the file.");
    return [reply.samples.map((sample) => sampleOf(sample, "rule matched", canMark && markButtons(sample.text, reply.type))), pager(reply, goToPage)];
  }

  const refreshIfOpen = () => element.open && refresh();
  const element = h("details.review", { ontoggle: refreshIfOpen }, h("summary.faint", canMark ? "Mark its questions right or wrong" : "Its questions"), panel);
  return Object.assign(element, { refresh: refreshIfOpen });
}
