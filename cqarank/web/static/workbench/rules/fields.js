// The form's inputs. Each text has a native one, so that it has its own direction and the browser's own cursor.
import { fill, h } from "../../shared/dom.js";
import { autoSized, textBox } from "../text.js";
import { itemsOf, newField } from "./tree.js";

/** Tell the page of an edit that was not typed. */
export function changed(element) {
  element.dispatchEvent(new Event("input", { bubbles: true }));
}

/** `settings.long` makes the box wrap like a paragraph. Otherwise it is as wide as its text. */
export function box(text, set, { long, label, ...settings }) {
  const oninput = ({ target }) => set(target.value.replaceAll("\n", " "));
  function onkeydown(event) {
    if (event.key === "Enter") event.preventDefault();
  }
  const size = long ? { rows: 1, cols: 1 } : { size: 1, autocomplete: "off" };
  return autoSized(textBox(long ? "textarea.whole" : "input", { ...size, ...settings, "aria-label": label, oninput, onkeydown }, text.replaceAll("\n", " ")));
}

export function fieldBox(field, settings) {
  const element = box(field.text, (text) => Object.assign(field, { text, children: null }), settings);
  element.dataset.id = field.id;
  return element;
}

/** A list's texts as entries of {id, text, set}, and a way to add one. */
export function textsOf(field) {
  const entry = (item) => ({ id: item.id, text: item.text, set: (text) => Object.assign(item, { text, children: null }) });
  const items = itemsOf(field);
  return { entries: items.map(entry), add: () => entry(items[items.push(newField()) - 1]) };
}

/** A box for each entry. Enter adds a box. Pasted text is split at `breaks`, into a box for each piece. */
export function boxes({ entries, add }, { breaks = /[\r\n]+/, ...settings }) {
  const more = h("button.add", { onclick: () => append("").focus(), "aria-label": `Add: ${settings.label}` }, "+");
  const element = h(settings.long ? ".stack.boxes" : ".row.boxes", { dir: settings.dir }, entries.map(item), more);

  function append(text) {
    const entry = add();
    entry.set(text);
    more.before(item({ ...entry, text }));
    changed(element);
    return more.previousSibling.querySelector("input, textarea");
  }

  function item({ id, text, set }) {
    const field = box(text, set, settings);
    const input = field.firstChild;
    function remove() {
      set("");
      (frame.previousSibling?.querySelector("input, textarea") ?? more).focus();
      frame.remove();
      changed(element);
    }
    function onkeydown(event) {
      if (event.key === "Enter" && !event.isComposing) append("").focus();
      if (event.key !== "Backspace" || input.value || event.repeat) return;
      event.preventDefault();
      remove();
    }
    function onpaste(event) {
      const [first, ...rest] = event.clipboardData.getData("text/plain").split(breaks).map((piece) => piece.trim()).filter(Boolean);
      if (!rest.length) return;
      event.preventDefault();
      input.setRangeText(first, input.selectionStart, input.selectionEnd, "end");
      changed(input);
      rest.map(append).at(-1).focus();
    }
    const frame = h(".item", { "data-id": id, onkeydown, onpaste }, field, h("button.remove", { onclick: remove, tabindex: -1, "aria-label": "Remove" }, "×"));
    return frame;
  }

  return Object.assign(element, { add: append });
}

/** A button that opens a menu. `commands()` returns an object from each command's name to its function. */
export function menu(symbol, label, commands) {
  const card = h(".card", { tabindex: -1 });
  function close() {
    element.open = false;
    element.firstChild.focus();
  }
  function command([name, act]) {
    function onclick() {
      close();
      act();
    }
    return act && h("button", { onclick }, name);
  }
  const onclick = () => fill(card, Object.entries(commands()).map(command));
  const element = h("details.menu", h("summary", { "aria-label": label, onclick }, symbol), card);
  element.addEventListener("focusout", (event) => (element.open &&= element.contains(event.relatedTarget)));
  element.addEventListener("keydown", (event) => event.key === "Escape" && close());
  return element;
}
