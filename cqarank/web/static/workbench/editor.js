// A YAML editor in which the indentation and keys run left to right, and each value in its own
// direction. A textarea cannot do that: it would scramble "- هل Ibuprofen 400 آمن".
import { direction, fill, h } from "../shared/dom.js";

const PARTS = /^(\s*(?:- +)*)([\w-]+:(?: +|$))?(#? *)(.*)$/s;
const UNDO_PAUSE_MS = 700;

function lineElement(line) {
  const [, indent, key, hash, value] = line.match(PARTS);
  const style = hash.includes("#") ? ".comment" : "";
  // Patterns and comments go by their first letter: they often quote a word of Arabic.
  const side = key || style ? {} : direction(value);
  const shown = [indent, key && h("span.key", key), hash, value && h("bdi", side, value)];
  return h(`.line${style}`, line ? shown : h("br"));
}

export function createEditor(onchange, onsave) {
  const element = h(".editor", { contenteditable: "true", spellcheck: "false", role: "textbox", "aria-multiline": "true", "aria-label": "Rule file" });
  let [lines, past, future, lastEdit, composing] = [[], [], [], 0, null];
  const text = () => lines.join("\n");

  /** Only the lines that differ are rebuilt. */
  function render(value) {
    const next = value.split("\n");
    const most = Math.min(lines.length, next.length);
    let [head, tail] = [0, 0];
    while (head < most && lines[head] === next[head]) head++;
    while (head + tail < most && lines.at(-1 - tail) === next.at(-1 - tail)) tail++;
    const old = [...element.children];
    for (const line of old.slice(head, old.length - tail)) line.remove();
    for (const line of next.slice(head, next.length - tail)) element.insertBefore(lineElement(line), old[old.length - tail] ?? null);
    lines = next;
  }

  function offsetOf(node, offset) {
    const rows = [...element.children];
    const row = node === element ? offset : rows.findIndex((line) => line.contains(node));
    if (row < 0 || row >= lines.length) return text().length;
    const within = new Range();
    within.setStart(rows[row], 0);
    if (node !== element) within.setEnd(node, offset);
    return lines.slice(0, row).reduce((sum, line) => sum + line.length + 1, within.toString().length);
  }

  function spanOf(range = getSelection().getRangeAt(0)) {
    return [offsetOf(range.startContainer, range.startOffset), offsetOf(range.endContainer, range.endOffset)];
  }

  function placeCaret(offset, block = "nearest") {
    const before = text().slice(0, offset).split("\n");
    const line = element.children[before.length - 1];
    const walker = document.createTreeWalker(line, NodeFilter.SHOW_TEXT);
    let [node, column] = [walker.nextNode(), before.at(-1).length];
    for (; node && column > node.length; node = walker.nextNode()) column -= node.length;
    getSelection().collapse(node ?? line, column);
    line.scrollIntoView({ block });
  }

  function replace([start, end], inserted, cause) {
    if (Date.now() - lastEdit > UNDO_PAUSE_MS) past.push({ value: text(), caret: end });
    [lastEdit, future] = [Date.now(), []];
    const plain = inserted.replace(/\r\n?/g, "\n");
    render(text().slice(0, start) + plain + text().slice(end));
    placeCaret(start + plain.length);
    onchange(cause);
  }

  function travel(from, to) {
    if (!from.length) return;
    to.push({ value: text(), caret: spanOf()[1] });
    const { value, caret } = from.pop();
    lastEdit = 0;
    render(value);
    placeCaret(caret);
    onchange();
  }

  element.onbeforeinput = (event) => {
    if (composing) return;
    event.preventDefault();
    const [type, span] = [event.inputType, spanOf(event.getTargetRanges()[0])];
    if (type === "insertParagraph" || type === "insertLineBreak") {
      replace(span, `\n${text().slice(0, span[0]).split("\n").at(-1).match(/^ */)}`, event);
    } else if (/^(insert|delete)/.test(type) && !/Drag|Drop/.test(type)) {
      replace(span, event.data ?? event.dataTransfer?.getData("text/plain") ?? "", event);
    }
  };
  element.onkeydown = (event) => {
    // On an Arabic layout the key is no Latin letter, but its place on the keyboard is the same.
    const letter = (/^[a-z]$/i.test(event.key) ? event.key : event.code.replace("Key", "")).toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || !["z", "y", "s"].includes(letter)) return;
    event.preventDefault();
    if (letter === "s") onsave();
    else if (letter === "y" || event.shiftKey) travel(future, past);
    else travel(past, future);
  };
  // An input method's changes cannot be prevented, so they are redone when it has finished.
  element.addEventListener("compositionstart", () => (composing = spanOf()));
  element.addEventListener("compositionend", (event) => {
    fill(element, lines.map(lineElement));
    replace(composing, event.data);
    composing = null;
  });

  return {
    element,
    text,
    open(value) {
      [past, future, lastEdit] = [[], [], 0];
      render(value);
    },
    goTo(line) {
      element.focus();
      placeCaret(lines.slice(0, line).join("\n").length, "center");
    },
    /** A Map from line numbers to "pass" or "fail". */
    mark(states) {
      [...element.children].forEach((line, n) => (line.dataset.state = states.get(n + 1) ?? ""));
    },
  };
}
