// Renaming and deleting the categories of terms. Either is saved at once.
import { ask, askName } from "../../shared/dialogs.js";
import { fill, h, notice, sentence } from "../../shared/dom.js";
import { call, livePanel } from "../../shared/requests.js";
import { plural } from "../text.js";

/** `unsaved()` tells whether a rule or a term has unsaved edits. A change here might rewrite its file. */
export function categoriesPage(server, unsaved) {
  const locked = server.terms_locked && notice("gold", "These cannot be changed: ", sentence(server.terms_locked));
  const [status, table] = [h(".status", locked), h(".card.stack")];
  const refresh = livePanel(table, () => call("workbench/categories"), (sizes) => Object.entries(sizes).map(row));

  async function change(category, name) {
    if (unsaved()) throw new Error("you have unsaved changes to rules or terms; save or discard them first");
    const files = name === category ? [] : await call("workbench/categories/save", { category, name });
    fill(status, files.length > 0 && notice("good", `Saved ${[...new Set(files)].join(", ")}.`));
    refresh();
  }

  function row([category, size]) {
    const about = "Its concepts, and the slots and patterns that name it, will follow. The name of another category joins the two.";
    const rename = () => askName(`Rename ${category}`, { value: category, about }, "Rename", (name) => change(category, name));
    const remove = () => ask(`Delete ${category}?`, h("p", `This deletes its ${plural(size, "concept")} from your lists at once.`), "Delete", () => change(category, null));
    const button = (name, onclick) =>
      h("button.small", { onclick, disabled: Boolean(locked), "data-key": `${name} ${category}`, "aria-label": `${name} ${category}` }, name);
    return h(".row.category", h(".grow", h("code", category), " ", h("span.faint", plural(size, "concept"))), button("Rename", rename), button("Delete", remove));
  }

  const advice = h("p.faint", "A category exists while it has a concept. To create one, choose “New category” when you add or change a concept.");
  return { element: h(".pane.stack.categories", h("h2", "Categories"), advice, status, table), show: () => refresh() };
}
