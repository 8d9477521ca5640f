// Rules that are proposed for the untyped questions. Each can be accepted, edited or rejected.
import { direction, fill, h, notice, sentence } from "../shared/dom.js";
import { attempt, call, livePanel } from "../shared/requests.js";
import { address } from "./address.js";
import { samplesOf } from "./effect.js";
import { editedDrafts } from "./rules/drafts.js";
import { parsePattern } from "./rules/syntax.js";
import { SIGNS } from "./rules/pattern.js";
import { languageOf, typeOf } from "./rules/types.js";
import { empty, paragraph, percent, plural } from "./text.js";

/** `edit(proposal)` opens a proposal as a draft under Rules. `onaccepted()` is called once one is saved. */
export function proposalsPane(server, edit, onaccepted) {
  const cards = h(".stack");
  const load = livePanel(cards, () => call("workbench/proposals"), draw);
  const locked = Boolean(server.rules_locked);

  function refresh() {
    fill(cards, h("p.faint", { role: "status" }, "Looking for frequent phrasings…"));
    load();
  }

  function draw({ types, proposals }) {
    if (!proposals.length) return empty("Nothing to propose", "No phrasing is frequent enough among the untyped questions. You can still start a rule from any of them.");
    return [h("datalist", { id: "type-names" }, types.map((name) => new Option(name))), proposals.map((each) => card(each, types))];
  }

  /** Draw a pattern from left to right, as in the file. A word list is shown as its phrases. */
  function pattern({ pattern: text, words }) {
    const phrase = (each) => h("bdi", direction(each), each);
    const choice = ({ kind, text: name }) => (kind === "term" ? h("code", `<${name}>`) : (kind === "list" ? words[name] ?? [name] : [name]).map(phrase));
    return h(".row.pattern", parsePattern(text).map(({ choices, optional, gap, sign }) => (choices
      ? h(".part.names", choices.map(choice), optional && h("span.faint", "optional"))
      : h("span.faint", gap ? `up to ${plural(Number(gap), "word")}` : SIGNS[sign] ?? sign))));
  }

  function card({ proposal, count, samples }, types) {
    const type = h("input", { value: proposal.type, list: "type-names", placeholder: "Name a new type", dir: "auto", spellcheck: "false", "aria-label": "Type" });
    const [status, body] = [h(".status"), h(".stack")];
    const element = h("article.card.stack.proposal", body, status);
    let busy = false;

    function chosen() {
      if (type.value.trim()) return { ...proposal, type: type.value.trim() };
      type.focus();
      throw new Error("these questions fit no known type; name a new one");
    }

    /** Replace the card's content with one line, and focus that line. */
    function decided(...content) {
      const line = h(".row.decided", { tabindex: -1, role: "status" }, content);
      fill(body, line).firstChild.focus();
    }

    async function accept() {
      const typed = chosen();
      const unsaved = editedDrafts().find((draft) => [draft.file, draft.former].some((file) =>
        file && languageOf(file) === typed.language && typeOf(file).toLowerCase() === typed.type.toLowerCase()));
      if (unsaved) throw new Error(`${unsaved.file} has unsaved changes; save them first, or choose Edit`);
      const file = await call("workbench/proposals/accept", typed);
      decided(h("span.chip.good", "Accepted"), h("span", "Saved in ", h("a", { href: address("rules", file) }, file)));
      onaccepted();
    }

    async function reject() {
      await call("workbench/proposals/reject", proposal);
      decided(h("span.chip", "Rejected"), h("span.grow.faint", "It will not be proposed again."), button("Undo", "Not undone", undo));
    }

    async function undo() {
      await call("workbench/proposals/reject?undo=true", proposal);
      fill(body, content);
      type.focus();
    }

    function button(name, errorLabel, act, disabled = locked) {
      function once() {
        busy = true;
        return Promise.resolve().then(act).finally(() => (busy = false));
      }
      return h(name === "Accept" ? "button.primary" : "button", { disabled, onclick: () => busy || attempt(status, once, errorLabel) }, name);
    }

    const examples = (title, texts) => h(".line", h("span.faint", title), h("div", texts.map((text) => paragraph("example", text))));
    const origin = proposal.type ? `${percent(proposal.confidence, 0)}% likely${types.includes(proposal.type) ? "" : "; a new type here"}` : "fits no known type";
    const content = [
      h(".row", h("label.type", "Type", type), h("span.faint.grow", origin), h("span.chip.good", `gains ${plural(count, "question")}`)),
      pattern(proposal), examples("Must match", proposal.match), examples("Must not match", proposal.no_match),
      h(".row", button("Accept", "Not accepted", accept), button("Edit", "Not opened", () => edit(chosen()), false), button("Reject", "Not rejected", reject)),
      h("details", h("summary.faint", "The questions that it gains"), samplesOf(samples, count)),
    ];
    fill(body, content);
    return element;
  }

  const element = h(".stack.proposals",
    h(".row", h("h2.grow", "Proposed rules"), h("button", { onclick: refresh }, "Propose again")),
    h("p.faint", "Those that gain most come first. Accept saves a rule at once, and Edit opens it under Rules. After a few decisions, propose again."),
    locked && notice("gold", "Preview only: ", sentence(server.rules_locked)), cards);
  return { element, refresh };
}
