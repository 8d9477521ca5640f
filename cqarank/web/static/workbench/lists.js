// A list is one stop for Tab, however long it is. The arrow keys move through it.
import { h } from "../shared/dom.js";

export function keyboardList() {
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

/** Mark the entry with this data-key as current. Tab stops at that entry, or else at the first. */
export function withCurrent(entries, key) {
  const current = [...entries].find((entry) => entry.dataset.key === key);
  for (const entry of entries) {
    entry.ariaCurrent = entry === current || null;
    entry.tabIndex = entry === (current ?? entries[0]) ? 0 : -1;
  }
  return entries;
}

/** Scroll the list, and not the page around it, to its current entry. */
export function revealCurrent(list) {
  const [entry, frame] = [list.querySelector("[aria-current]")?.getBoundingClientRect(), list.getBoundingClientRect()];
  if (entry && (entry.top < frame.top || entry.bottom > frame.bottom)) list.scrollTop += entry.top - frame.top - (frame.height - entry.height) / 2;
}

/** The buttons Previous and Next, if there is more than one page. They call goToPage(skip). */
export function pager({ count, skip, page }, goToPage) {
  const button = (name, to) => h("button.repeats", { disabled: to < 0 || to >= count, "data-key": `page:${name}`, onclick: () => goToPage(to) }, name);
  const shown = `${skip + 1} to ${Math.min(count, skip + page)} of ${count.toLocaleString("en")}`;
  return count > page && h(".row.pager", button("Previous", skip - page), h("span.faint", shown), button("Next", skip + page));
}
