// Marking a question's type right or wrong. Each mark is saved at once.
import { fill, h, notice, sentence } from "../shared/dom.js";
import { call } from "../shared/requests.js";
import { plural } from "./text.js";

/** Maps `keyOf(question, type)` to true for right, or false for wrong. */
let savedMarks = new Map();

const keyOf = (question, type) => JSON.stringify([question.trim().split(/\s+/), type]);

/** A mistake in the file of marks is shown under Rules, and must not stop a page here. */
export async function loadMarks() {
  const marks = await call("workbench/marks").catch(() => []);
  savedMarks = new Map(marks.map(({ question, type, right }) => [keyOf(question, type), right]));
}

/** `right` is null to take the mark away. */
export async function saveMark(question, type, right) {
  await call("workbench/marks/save", { question, type, right });
  savedMarks.set(keyOf(question, type), right);
}

/** Two toggles, which send a "marked" event once the mark is saved. Needs `loadMarks` first. */
export function markButtons(question, type) {
  const [key, status] = [keyOf(question, type), h("span.status")];
  const buttons = [[true, "✓", "right"], [false, "✗", "wrong"]].map(([right, symbol, word]) => {
    async function onclick() {
      try {
        await saveMark(question, type, savedMarks.get(key) === right ? null : right);
      } catch (error) {
        return fill(status, notice("bad", "Not marked: ", sentence(error.message)));
      }
      fill(status);
      for (const each of document.querySelectorAll(".marks")) each.update();
      element.dispatchEvent(new Event("marked", { bubbles: true }));
    }
    return h(`button.${word}`, { onclick, title: `Mark ${type} as ${word}`, "aria-label": `${type} is ${word}` }, symbol);
  });
  const update = () => buttons.forEach((button, n) => (button.ariaPressed = savedMarks.get(key) === (n === 0)));
  const element = Object.assign(h("span.marks", buttons, status), { update });
  update();
  return element;
}

export function precisionOf({ right, wrong }) {
  return `precision ${Math.round((100 * right) / (right + wrong))}% on ${plural(right + wrong, "mark")}`;
}
