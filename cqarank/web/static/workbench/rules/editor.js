// The open file, as a form or as plain text, with the marks that a preview gives it.
import { fill, h, notice } from "../../shared/dom.js";
import { precisionOf } from "../marks.js";
import { plural } from "../text.js";
import { toForms, written } from "./drafts.js";
import { ruleForm } from "./form.js";
import { sourceView } from "./source.js";
import { pathTo, pathToLine } from "./tree.js";

/** `page` is as for `ruleForm`. */
export function createEditor(page) {
  const element = h(".stack.editor");
  /** `lastUsed` is the element that last had the focus. `stale` means that an edit may have changed a rule's list of questions. */
  let [shown, latestRequest, lastUsed, stale] = [null, 0, null, false];
  const source = () => element.querySelector(".yaml");
  element.addEventListener("focusin", ({ target }) => (lastUsed = target));
  element.addEventListener("input", () => (stale = true));

  function plainText(draft, text, wanted) {
    return [
      !wanted && notice("gold", "The form needs well-formed YAML, so mend the text first."),
      sourceView(text, (edited) => Object.assign(draft, { text: edited, form: null })),
    ];
  }

  function deleted(draft) {
    return notice("gold", "This file will be deleted when you save.", h("button.undo", { onclick: () => page.restore(draft) }, "Undo"));
  }

  /** The field being edited or, if that is off the screen, the first that is on it. */
  function currentField() {
    const top = element.previousElementSibling.getBoundingClientRect().bottom;
    const inView = (each) => each.getBoundingClientRect().bottom > top && each.getBoundingClientRect().top < innerHeight;
    const used = element.contains(lastUsed) && inView(lastUsed) ? lastUsed : [...element.querySelectorAll("[data-id]")].find(inView);
    const { id, field } = used?.closest("[data-id], [data-field]")?.dataset ?? {};
    return Number(id ?? field);
  }

  /** Show a draft, and keep the user's place if only the view changes. Returns false if a later call has overtaken this one. */
  async function open(draft, asText) {
    const started = (latestRequest += 1);
    const same = shown === draft;
    const switching = same && !draft.deleted && asText !== Boolean(source());
    const [line, field] = switching ? [source()?.currentLine(), asText && currentField()] : [];
    element.inert = true;
    try {
      if (!asText) await toForms();
      const { text, lines } = asText || switching || !draft.form ? await written(draft) : {};
      if (started !== latestRequest) return false;
      const wasOpen = same ? [...element.querySelectorAll(".words[open]")].map((each) => each.dataset.id) : [];
      const place = line && draft.form && pathToLine(draft.form, lines, line).at(-1);
      fill(element, draft.deleted ? deleted(draft) : asText || !draft.form ? plainText(draft, text, asText) : ruleForm(draft, page));
      for (const id of wasOpen) element.querySelector(`.words[data-id="${id}"]`)?.expand();
      [shown, element.inert] = [draft, false];
      if (place) goToField(place);
      else if (switching) source()?.goToLine(line ?? lines[pathTo(draft.form, field).findLast(({ id }) => id in lines)?.id] ?? 1);
      return true;
    } finally {
      if (started === latestRequest) element.inert = false;
    }
  }

  function close() {
    shown = null;
    fill(element, h("p.faint", "There is no rule file. Start with “New type”, or with a proposal under Untyped."));
  }

  /** Focus a field. If it has no box of its own, focus the nearest enclosing field that has one. */
  function goToField({ id }) {
    const drawn = pathTo(shown.form, id).map((each) => element.querySelector(`[data-id="${each.id}"], [data-field="${each.id}"]`));
    for (const each of drawn) each?.expand?.();
    const target = drawn.findLast(Boolean) ?? element;
    const control = target.querySelector("input, textarea") ?? target.querySelector("summary, button");
    control?.focus({ preventScroll: true });
    control?.scrollIntoView({ block: "center" });
  }

  /** Show a preview's errors, failing examples and counts in the editor. `failures` is absent while there are errors. */
  function mark(file, { lines: byFile, problems, failures, marks, effect }) {
    const own = problems.filter((each) => each.file === file);
    for (const each of element.querySelectorAll("[data-state]")) delete each.dataset.state;
    const placed = [...element.querySelectorAll("[data-id]")];
    for (const { line } of source() ? [...own, ...(failures ?? []).filter((each) => each.file === file)] : own) {
      (source()?.children[line - 1] ?? placed.find((each) => byFile[file]?.[each.dataset.id] === line))?.setAttribute("data-state", "fail");
    }
    for (const card of element.querySelectorAll(".rule-card")) {
      const id = card.querySelector("input")?.value.trim();
      const failing = failures?.filter(({ rule }) => rule === id).map(({ text }) => text.replaceAll("\n", " "));
      for (const box of failing ? card.querySelectorAll(".item textarea") : []) {
        if (box.value.trim()) box.closest(".item").dataset.state = failing.includes(box.value.trim()) ? "fail" : "pass";
      }
      const figures = [effect && `matches ${plural(effect.match_counts[id] ?? 0, "text")}`, marks?.tallies[id] && precisionOf(marks.tallies[id])];
      fill(card.querySelector(".reach"), figures.filter(Boolean).join(" · "));
      if (stale && !problems.length) card.querySelector(".review")?.refresh();
    }
    stale &&= problems.length > 0;
  }

  const focus = () => (source() ?? element.querySelector("input, textarea, summary, button"))?.focus();
  return { element, open, close, mark, focus, goToField, source };
}
