// The open file, as a form or as plain text, with the marks that a preview gives it.
import { fill, h, notice } from "../../shared/dom.js";
import { growing, plural } from "../text.js";
import { textOf, toForms } from "./drafts.js";
import { ruleForm } from "./form.js";

/** `page` is as for `ruleForm`. */
export function createEditor(page) {
  const element = h(".stack.editor");
  /** By a field's id, its line in the text that was last previewed. */
  let [lines, turn] = [{}, 0];
  const placed = () => [...element.querySelectorAll("[data-id]")].filter((each) => each.dataset.id in lines);

  function plainText(draft, text) {
    const box = h("textarea.whole.yaml", { dir: "ltr", spellcheck: "false", "aria-label": "Rule file" });
    box.value = text;
    box.oninput = () => Object.assign(draft, { text: box.value, form: null });
    return growing(box);
  }

  /** False if another has been asked for meanwhile. */
  async function open(draft, asText) {
    const started = (turn += 1);
    element.inert = true;
    try {
      if (!asText) await toForms();
      const text = asText || !draft.form ? await textOf(draft) : null;
      if (started !== turn) return false;
      const wasOpen = [...element.querySelectorAll(".words[open]")].map((each) => each.dataset.id);
      const same = element.dataset.file === draft.file;
      fill(element, text === null ? ruleForm(draft, page)
        : [!asText && notice("gold", "The form needs well-formed YAML, so mend the text first."), plainText(draft, text)]);
      for (const id of same ? wasOpen : []) element.querySelector(`.words[data-id="${id}"]`)?.expand();
      element.dataset.file = draft.file;
      return true;
    } finally {
      if (started === turn) element.inert = false;
    }
  }

  function focus(target) {
    target?.expand?.();
    target?.scrollIntoView({ block: "center" });
    (target?.querySelector("input, textarea") ?? target?.querySelector("summary, button.add"))?.focus();
  }

  function goToLine(line) {
    const box = element.querySelector(".yaml");
    if (!box) {
      const nearest = Math.max(...placed().map((each) => lines[each.dataset.id]).filter((own) => own <= line));
      return focus(placed().find((each) => lines[each.dataset.id] === nearest));
    }
    const rows = box.value.split("\n");
    const end = rows.slice(0, line).join("\n").length;
    box.focus({ preventScroll: true });
    box.setSelectionRange(end, end);
    // The box is as tall as its text, so it is the pane around it that must scroll.
    element.parentElement.scrollTop = (box.offsetHeight * line) / rows.length - innerHeight / 3;
  }

  /** The examples are run only once there is no problem. */
  function mark(file, { lines: byFile, problems, failures, effect }) {
    lines = byFile[file] ?? {};
    for (const each of element.querySelectorAll("[data-state]")) delete each.dataset.state;
    for (const { line } of problems.filter((each) => each.file === file)) {
      placed().find((each) => lines[each.dataset.id] === line)?.setAttribute("data-state", "fail");
    }
    for (const card of element.querySelectorAll(".rule-card")) {
      const id = card.querySelector("input")?.value.trim();
      const failing = failures?.filter(({ rule }) => rule === id).map(({ text }) => text.replaceAll("\n", " "));
      for (const box of failing ? card.querySelectorAll(".item textarea") : []) {
        if (box.value.trim()) box.closest(".item").dataset.state = failing.includes(box.value.trim()) ? "fail" : "pass";
      }
      fill(card.querySelector(".reach"), effect && `matches ${plural(effect.reach[id] ?? 0, "text")}`);
    }
  }

  return { element, open, mark, goToLine, goToField: ({ id }) => focus(element.querySelector(`[data-id="${id}"]`)) };
}
