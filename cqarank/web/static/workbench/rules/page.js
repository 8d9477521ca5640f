// Editing rule files, with a preview of each keystroke.
import { fill, h, notice, sentence } from "../../shared/dom.js";
import { attempt, call, live } from "../../shared/requests.js";
import { address } from "../address.js";
import { walkableList, withCurrent } from "../lists.js";
import * as drafts from "./drafts.js";
import { createEditor } from "./editor.js";
import { previewCards } from "./preview.js";
import { addExample } from "./tree.js";

const STALE = ". To keep your changes, copy them from Text, and then Revert";

export function rulesPage(server) {
  /** `wanted` is the file that the address names, and `open` the draft on the screen. */
  let [wanted, open, asText, arrival, lineWanted] = ["", null, false, null, 0];
  const formPage = { categories: [], suggests: Boolean(server.file), openList, rename, reshaped };
  const editor = createEditor(formPage);
  const [list, title, status, preview] = [walkableList(), h("h2.grow"), h(".status"), h(".pane.stack.preview")];
  const viewButton = h("button", { onclick: () => act(() => display(open, !asText)) }, "Text");
  const revertButton = h("button", { onclick: revert }, "Revert");
  const saveButton = h("button.primary", { onclick: save, title: "Ctrl+S" }, "Save");
  const locked = server.rules_locked && notice("gold", "Preview only: ", sentence(server.rules_locked));
  const refresh = live(preview, () => call("workbench/rules/preview", [...new Set([open, ...drafts.editedDrafts()])]), drawPreview);
  const act = (action, lead) => attempt(status, async () => (await action()) ?? locked, lead);

  function drawPreview(reply) {
    editor.mark(open.file, reply);
    if (lineWanted) editor.goToLine(lineWanted);
    lineWanted = 0;
    return previewCards(reply, ({ file, line }) => h("button.link", { onclick: () => goToLine(file, line) }, `${file}, line ${line}`));
  }

  function goToLine(file, line) {
    if (file === open.file) return editor.goToLine(line);
    goTo(file, () => (lineWanted = line));
  }

  /** `onarrival` is called once the file is on the screen. */
  function goTo(file, onarrival) {
    arrival = { file, onarrival };
    if (location.hash === address("rules", file)) show(file);
    else location.hash = address("rules", file);
  }

  function updateControls() {
    const [names, edited] = [[...drafts.files.keys()].sort(), drafts.editedDrafts().map(({ file }) => file)];
    if (String(names) !== String([...list.children].map((entry) => entry.dataset.key))) {
      fill(list, names.map((name) => h("a.entry.file", { href: address("rules", name), "data-key": name }, name.replace(/\.ya?ml$/, ""))));
    }
    for (const entry of withCurrent(list.children, open?.file)) entry.classList.toggle("unsaved", edited.includes(entry.dataset.key));
    fill(title, open?.file);
    fill(viewButton, asText ? "Form" : "Text");
    fill(saveButton, edited.length > 1 ? `Save ${edited.length} files` : "Save");
    [viewButton.disabled, revertButton.disabled] = [!open, !edited.includes(open?.file)];
    saveButton.disabled = !edited.length || Boolean(locked);
  }

  async function display(draft, text = asText) {
    if (!(await editor.open(draft, text))) return;
    if (draft.file !== open?.file) source.scrollTop = 0;
    [open, asText] = [draft, text];
    updateControls();
    refresh();
  }

  async function displayWanted() {
    updateControls();
    const draft = drafts.files.get(wanted) ?? drafts.files.get(open?.file) ?? [...drafts.files.values()].find(({ file }) => !drafts.isShared(file));
    if (!draft) return;
    const arriving = arrival?.file === draft.file;
    if (draft !== open || arriving) await display(draft, asText && !arriving);
    if (!element.hidden && !drafts.files.has(wanted)) location.replace(address("rules", draft.file));
    if (arrival?.file !== open?.file) return;
    arrival?.onarrival?.();
    arrival = null;
  }

  /** The file as it is on disk, unless it has been edited. Without the server, as it was last seen. */
  async function follow(discarded) {
    if (!formPage.categories.length) formPage.categories = await call("workbench/categories");
    await drafts.follow(discarded).finally(displayWanted);
  }

  function show(name) {
    wanted = name;
    act(() => follow().then(() => open && refresh()));
  }

  function save() {
    if (saveButton.disabled) return;
    act(async () => {
      saveButton.disabled = true;
      const saved = await drafts.save().finally(updateControls).catch((error) => {
        throw error.status === 409 ? new Error(error.message + STALE) : error;
      });
      refresh();
      return saved.length ? notice("good", `Saved ${saved.join(", ")}.`) : null;
    }, "Not saved");
  }

  function revert() {
    const { file } = open;
    if (confirm(`Discard your changes to ${file}?`)) act(() => follow(file), "Not reverted");
  }

  function reshaped(field) {
    act(() => display(open).then(() => field && editor.goToField(field)));
  }

  function openList(name) {
    const found = drafts.listsFor(open.file).find(({ list }) => list.key === name.trim());
    if (found) goTo(found.file, () => editor.goToField(found.list));
  }

  function rename(field) {
    const name = prompt("The list's new name, in letters and _. Its rules will follow.", field.key)?.trim();
    if (!name || name === field.key) return;
    act(async () => {
      drafts.renameList(open.file, field, name);
      await display(open);
    }, "Not renamed");
  }

  /** `how` is as for `addExample`. */
  async function start(file, example, how) {
    const draft = await drafts.formed(file);
    const pattern = !drafts.isShared(file) && addExample(draft, example, how);
    goTo(file, () => pattern && editor.goToField(pattern));
  }

  function create() {
    const file = drafts.askFileName(open?.file.split("/")[0] ?? "ar");
    if (file) act(() => (drafts.files.has(file) ? goTo(file) : start(file, "", {})), "Not created");
  }

  editor.element.oninput = (cause) => {
    fill(status, locked);
    updateControls();
    refresh(cause);
  };
  const source = h(".stack.source", h(".stack.toolbar", h(".row", title, viewButton, revertButton, saveButton), status), editor.element);
  const element = h(".page.rules", h("aside", h(".controls.stack", h("button", { onclick: create }, "New type")), list), source, preview);
  // Coming back from another tab or an editor: a failure here would hide the last message, and is not news.
  const catchUp = () => open && follow().catch(() => {});
  updateControls();
  return { element, show, save, catchUp, start, unsaved: () => drafts.editedDrafts().length > 0 };
}
