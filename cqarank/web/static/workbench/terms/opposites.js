// The lists of opposites. A role, such as level, has values, such as high and low, that exclude each other.
import { ask } from "../../shared/dialogs.js";
import { fill, h, notice, removeFocused, sentence } from "../../shared/dom.js";
import { attempt, call, livePanel } from "../../shared/requests.js";
import { effectCards, refusals } from "../effect.js";
import { keyboardList, withCurrent } from "../lists.js";
import { empty, autoSized, textBox } from "../text.js";

const ADVICE = "Write a name a line. A value may be a range, such as 0-2. A name that ends in * binds to what follows it, as hyper* does.";
const SPECIAL_ROLES = {
  same: "In this role, the names of one value never conflict with each other.",
  ignore: "In this role, each name is a phrase that hides a name of another role.",
};

export function oppositesPage(server) {
  const words = textBox("input", { type: "search", placeholder: "Find a role by any name", "aria-label": "Find a role" });
  const role = textBox("input", { placeholder: "Such as level", "aria-label": "Role" });
  const [list, values, special, status, preview] = [keyboardList(), h(".stack"), h("p.faint"), h(".status"), h(".pane.stack.preview")];
  const errorPanel = h(".status.fault");
  const saveButton = h("button.primary", { onclick: save, title: "Ctrl+S" }, "Save");
  const addButton = h("button.small", { onclick: () => values.appendChild(valueCard()).querySelector("input").focus() }, "Add a value");
  const deleteButton = h("button.small", { onclick: () => fill(values) && edited() }, "Delete the role");
  /** `saved` is the role as it is on disk, and null for a new one. */
  let [saved, clean] = [null, ""];

  const typed = () => [...values.children].map((card) => [...card.querySelectorAll("input, textarea")].map((box) => box.value.trim())).filter((own) => own.join(""));
  const draft = () => ({ role: role.value, values: typed(), former: saved?.role ?? "", original: saved && Object.fromEntries(saved.values) });
  const unsaved = () => JSON.stringify(draft()) !== clean;
  const refreshList = livePanel(list, () => call(`workbench/opposites?${new URLSearchParams({ words: words.value })}`), drawList);
  const refresh = livePanel(preview, async () => unsaved() && call("workbench/opposites/preview", draft()), drawPreview);

  function drawList(roles) {
    if (!roles.length) return empty("No role matches");
    return withCurrent(roles.map((each) =>
      h("button.entry", { onclick: () => switchTo(each), "data-key": each.role },
        h("code", each.role), h(".row.names", each.values.slice(0, 6).map(([value]) => h("bdi", value))))), saved?.role);
  }

  function valueCard([value, names] = ["", []]) {
    function remove() {
      removeFocused(card, addButton);
      edited();
    }
    const box = h("textarea", { rows: 2, spellcheck: "false", placeholder: "Its names", "aria-label": "Names of the value" });
    box.value = names.join("\n");
    const card = h(".card.stack.value",
      h(".row", h(".grow", textBox("input", { placeholder: "A value, such as high", "aria-label": "Value" }, value)), h("button.link.faint", { onclick: remove }, "Remove")),
      autoSized(box));
    return card;
  }

  function drawPreview(reply) {
    fill(errorPanel, reply && refusals(reply.problems));
    if (!reply) return empty("Opposites", "A candidate differs from its query when they have two values of one role. Choose a role in the list, or write a new one.");
    if (reply.problems.length) return refusals(reply.problems);
    const verb = !saved ? "A new role, " : typed().length ? "Changes " : "Deletes ";
    return [notice("good", verb, h("bdi", role.value), "."), effectCards(reply.effect, "No candidate comes to differ from its query, or ceases to.")];
  }

  function edited(cause) {
    saveButton.disabled = !unsaved() || Boolean(server.terms_locked);
    fill(special, Object.hasOwn(SPECIAL_ROLES, role.value) && SPECIAL_ROLES[role.value]);
    fill(status, server.terms_locked && notice("gold", "Preview only: ", sentence(server.terms_locked)));
    refresh(cause);
  }

  function open(chosen = null) {
    [saved, role.value, deleteButton.hidden] = [chosen, chosen?.role ?? "", !chosen];
    fill(values, chosen ? chosen.values.map(valueCard) : [valueCard(), valueCard()]);
    clean = JSON.stringify(draft());
    withCurrent(list.querySelectorAll(".entry"), saved?.role);
    edited();
  }

  async function switchTo(chosen) {
    const title = `Discard your changes to ${saved?.role ?? "the new role"}?`;
    if (unsaved() && !(await ask(title, h("p", "To keep them, cancel and save first."), "Discard"))) return;
    open(chosen);
    role.focus();
  }

  function save() {
    if (saveButton.disabled) return;
    attempt(status, async () => {
      // The form is locked meanwhile, since it is then drawn anew from what was saved.
      source.inert = true;
      try {
        const files = await call("workbench/opposites/save", draft());
        const name = role.value.toLowerCase().trim().replace(/\s+/g, " ");
        open((await call("workbench/opposites")).find((each) => each.role === name));
        refreshList();
        return notice("good", files.length ? `Saved in ${files.join(", ")}.` : "The lists had this already.");
      } finally {
        source.inert = false;
        role.focus();
      }
    }, "Not saved");
  }

  const source = h(".stack.source",
    h(".stack.toolbar", h(".row", h("h2.grow", "Add or change a role"), h("button", { onclick: () => switchTo(null) }, "New role"), saveButton), status, errorPanel),
    h(".stack", { oninput: edited }, h("label", "Role", role), special, h("p.faint", ADVICE), values, h(".row", addButton, deleteButton)));
  open();
  const element = h(".page.terms", h("aside", h(".controls", { oninput: refreshList }, words), list), source, preview);
  return { element, show: () => refreshList(), save, unsaved };
}
