// A list is one stop for Tab, however long it is. The arrow keys walk it.
import { h } from "../shared/dom.js";

export function walkableList() {
  const list = h(".list.grow", { tabindex: -1 });
  list.onkeydown = (event) => {
    const next = event.target[{ ArrowDown: "nextElementSibling", ArrowUp: "previousElementSibling" }[event.key]];
    if (!next?.matches(".entry")) return;
    event.preventDefault();
    next.focus();
    if (next.href) next.click();
  };
  return list;
}

/** Mark the entry whose data-key this is. Tab stops there, or else at the first. */
export function withCurrent(entries, key) {
  const current = [...entries].find((entry) => entry.dataset.key === key);
  for (const entry of entries) {
    entry.ariaCurrent = entry === current || null;
    entry.tabIndex = entry === (current ?? entries[0]) ? 0 : -1;
  }
  return entries;
}
