// A rule file as plain text, with line numbers. A textarea cannot isolate the parts of a line, so this
// is an editable element. The text is kept here: each edit is made to it, and its lines are drawn anew.
import { h } from "../../shared/dom.js";
import { isShortcut } from "../../shared/keys.js";
import { changed } from "./fields.js";
import { drawnLine } from "./lines.js";

const INSERTIONS = ["insertText", "insertReplacementText", "insertFromPaste"];
const MOST_UNDOS = 500;

/** Gives an element with `value`, `goToLine(line)` and `currentLine()`. `onedit(text)` is called after each edit. */
export function sourceView(text, onedit) {
  const element = h(".yaml", { contenteditable: "true", role: "textbox", "aria-multiline": "true", "aria-label": "Rule file", spellcheck: "false", dir: "ltr" });
  const [undos, redos] = [[], []];
  /** `typedTo` is the offset after the last typed letter. A letter typed there joins the same undo step. */
  let [rows, typedTo, lastLine] = [[], -1, 1];

  /** Redraw only the lines that have changed, since a file may have thousands. */
  function draw() {
    const fresh = text.split("\n");
    let [start, end] = [0, 0];
    const most = Math.min(rows.length, fresh.length);
    while (start < most && rows[start] === fresh[start]) start += 1;
    while (end < most - start && rows.at(-1 - end) === fresh.at(-1 - end)) end += 1;
    for (let n = rows.length - end; n > start; n -= 1) element.children[n - 1].remove();
    const lines = new DocumentFragment();
    for (const row of fresh.slice(start, fresh.length - end)) lines.append(h("div", row ? drawnLine(row) : h("br")));
    element.insertBefore(lines, element.children[start] ?? null);
    [rows, element.value] = [fresh, text];
  }

  const startOf = (row) => rows.slice(0, row).reduce((sum, each) => sum + each.length + 1, 0);

  function offsetOf(node, offset) {
    if (node === element) return Math.min(startOf(offset), text.length);
    const line = (node.closest ? node : node.parentElement).closest(".yaml > div");
    const before = new Range();
    before.setStart(line, 0);
    before.setEnd(node, offset);
    return startOf([...element.children].indexOf(line)) + String(before).length;
  }

  /** The DOM position of an offset. Between two nodes it chooses the end of the first, beside the letter just typed. */
  function pointAt(offset) {
    const row = text.slice(0, offset).split("\n").length - 1;
    const walker = document.createTreeWalker(element.children[row], NodeFilter.SHOW_TEXT);
    let column = offset - startOf(row);
    while (walker.nextNode()) {
      if (column <= walker.currentNode.length) return [walker.currentNode, column];
      column -= walker.currentNode.length;
    }
    return [element.children[row], 0];
  }

  function spanOf(range = getSelection().getRangeAt(0)) {
    return [offsetOf(range.startContainer, range.startOffset), offsetOf(range.endContainer, range.endOffset)];
  }

  function select(start, end = start, block = "nearest") {
    getSelection().setBaseAndExtent(...pointAt(start), ...pointAt(end));
    element.children[currentLine() - 1].scrollIntoView({ block });
  }

  function setText(newText, ...selection) {
    text = newText;
    draw();
    select(...selection);
    onedit(text);
    changed(element);
  }

  function replace([start, end], inserted) {
    if (start === end && !inserted) return;
    const plain = inserted.replace(/\r\n?/g, "\n");
    if (start !== typedTo || start !== end || !/^\S$/u.test(plain)) undos.push([text, start, end]);
    if (undos.length > MOST_UNDOS) undos.shift();
    [redos.length, typedTo] = [0, /^.$/u.test(plain) ? start + plain.length : -1];
    setText(text.slice(0, start) + plain + text.slice(end), start + plain.length);
  }

  function restoreFrom(from, to) {
    if (!from.length) return;
    to.push([text, ...spanOf()]);
    typedTo = -1;
    setText(...from.pop());
  }

  element.addEventListener("beforeinput", (event) => {
    const type = event.inputType;
    if (type.includes("Composition")) return;
    event.preventDefault();
    // The browser decides how much a key such as Ctrl+Backspace deletes.
    const span = spanOf(type.startsWith("delete") || type === "insertReplacementText" ? event.getTargetRanges()[0] : undefined);
    if (INSERTIONS.includes(type)) replace(span, event.data ?? event.dataTransfer.getData("text/plain"));
    else if (["insertParagraph", "insertLineBreak"].includes(type)) replace(span, `\n${text.slice(0, span[0]).split("\n").at(-1).match(/^ */)[0]}`);
    else if (type.startsWith("delete") && type !== "deleteByDrag") replace(span, "");
    else if (type === "historyUndo") restoreFrom(undos, redos);
    else if (type === "historyRedo") restoreFrom(redos, undos);
  });

  // An input method, such as a phone's keyboard, writes into its line by itself. That line is then read back.
  element.addEventListener("compositionstart", () => {
    if (text.slice(...spanOf()).includes("\n")) replace(spanOf(), "");
  });
  element.addEventListener("compositionend", () => {
    const written = [...element.children].map((line) => line.textContent);
    undos.push([text, ...spanOf()]);
    rows = written;
    const [row, [cursor]] = [currentLine() - 1, spanOf()];
    rows = written.with(row, null);
    setText(written.join("\n"), cursor);
  });

  element.oncopy = element.oncut = (event) => {
    event.preventDefault();
    if (getSelection().isCollapsed) return;
    event.clipboardData.setData("text/plain", text.slice(...spanOf()));
    if (event.type === "cut") replace(spanOf(), "");
  };
  // In a line that ends in Arabic, a browser may take its right edge for its end, which is where that text begins.
  function toEnd(event) {
    const offset = event.ctrlKey || event.metaKey ? text.length : startOf(currentLine()) - 1;
    event.preventDefault();
    if (event.shiftKey) getSelection().extend(...pointAt(offset));
    else select(offset);
  }
  element.onclick = (event) => {
    const written = new Range();
    written.selectNodeContents(element.children[currentLine() - 1]);
    const beside = [...written.getClientRects()].filter(({ bottom }) => bottom > event.clientY);
    if (getSelection().isCollapsed && beside.every(({ right }) => right < event.clientX)) toEnd(event);
  };
  element.onkeydown = (event) => {
    if (event.key === "End") return toEnd(event);
    const redo = isShortcut(event, "y") || (isShortcut(event, "z") && event.shiftKey);
    if (!redo && !isShortcut(event, "z")) return;
    event.preventDefault();
    restoreFrom(...(redo ? [redos, undos] : [undos, redos]));
  };
  element.onblur = currentLine;

  /** The number of the cursor's line. Without the focus, it is the line where the cursor last was. */
  function currentLine() {
    const node = getSelection().focusNode;
    const row = [...element.children].findIndex((line) => line.contains(node));
    return (lastLine = row < 0 ? lastLine : row + 1);
  }

  function goToLine(line) {
    element.focus({ preventScroll: true });
    const end = startOf(Math.min(line, rows.length)) - 1;
    select(end, end, "center");
  }

  draw();
  return Object.assign(element, { goToLine, currentLine });
}
