// Editing rule files, with a preview of each keystroke.
import { ask } from "../../shared/dialogs.js";
import { fill, h, notice, sentence } from "../../shared/dom.js";
import { attempt, call, livePanel } from "../../shared/requests.js";
import { address } from "../address.js";
import { keyboardList, withCurrent } from "../lists.js";
import * as drafts from "./drafts.js";
import { createEditor } from "./editor.js";
import { menu } from "./fields.js";
import { firstErrorNotice, locator, previewCards, problemNotice } from "./preview.js";
import { addExample, childOf } from "./tree.js";
import { createType, deleteType, languageOf, renameType } from "./types.js";

const STALE = ". To keep your changes, copy them from Text, and then Revert";

export function rulesPage(server) {
  /** `wanted` is the file that the address names, and `open` the draft on the screen. */
  let [wanted, open, asText, arrival, lineWanted] = ["", null, false, null, 0];
  const formPage = { categories: [], suggests: Boolean(server.file), canMark: !server.rules_locked, openList, redrawAt, restore };
  const editor = createEditor(formPage);
  const [list, title, status, errorPanel] = [keyboardList(), h("h2", { tabindex: -1 }), h(".status"), h(".status.fault")];
  const preview = h(".pane.stack.preview");
  const typeMenu = menu("▾", "Rename or delete the type", () => ({ "Rename the type": !open.deleted && rename, "Delete the type": !open.deleted && remove }));
  const viewButton = h("button.repeats", { onclick: switchView, title: "Ctrl+E", "aria-keyshortcuts": "Control+E" }, "Text");
  const revertButton = h("button", { onclick: revert }, "Revert");
  const saveButton = h("button.primary", { onclick: save, title: "Ctrl+S", "aria-keyshortcuts": "Control+S" }, "Save");
  const locked = server.rules_locked && notice("gold", "Preview only: ", sentence(server.rules_locked));
  const loadPreview = () => call("workbench/rules/preview", drafts.withEdited(open));
  const refresh = livePanel(preview, loadPreview, drawPreview);
  const act = (action, errorLabel) => attempt(status, async () => (await action()) ?? locked, errorLabel);

  function drawPreview(reply) {
    const locate = locator(reply.lines, asText);
    if (open) editor.mark(open.file, reply);
    if (lineWanted) goToPlace(locate({ file: open.file, line: lineWanted }));
    lineWanted = 0;
    fill(errorPanel, firstErrorNotice(reply, locate, goToPlace));
    return previewCards(reply, locate, goToPlace);
  }

  function goToPlace({ file, line, field }) {
    // The fields of a file that was not previewed get their lines once it is open.
    if (file !== open?.file) goTo(file, () => (field ? editor.goToField(field) : (lineWanted = line)), asText);
    else if (editor.source()) editor.source().goToLine(line);
    else if (field) editor.goToField(field);
  }

  /** `onarrival` is called once the file is on the screen. */
  function goTo(file, onarrival, text = false) {
    arrival = { file, onarrival, text };
    if (location.hash === address("rules", file)) show(file);
    else location.hash = address("rules", file);
  }

  function updateControls() {
    const [names, edited] = [[...drafts.files.keys()].sort(), drafts.editedDrafts().map(({ file }) => file)];
    if (String(names) !== String([...list.children].map((entry) => entry.dataset.key))) {
      fill(list, names.map((name) => h("a.entry.file", { href: address("rules", name), "data-key": name }, name.replace(/\.ya?ml$/, ""))));
    }
    for (const entry of withCurrent(list.children, open?.file)) {
      entry.classList.toggle("unsaved", edited.includes(entry.dataset.key));
      entry.classList.toggle("deleted", Boolean(drafts.files.get(entry.dataset.key).deleted));
    }
    fill(title, open?.file);
    fill(viewButton, asText ? "Form" : "Text");
    fill(saveButton, edited.length > 1 ? `Save ${edited.length} files` : "Save");
    [typeMenu.hidden, viewButton.disabled, revertButton.disabled] = [!open || open.deleted, !open, !edited.includes(open?.file)];
    saveButton.disabled = !edited.length || Boolean(locked);
  }

  async function display(draft, text = asText) {
    if (!draft) editor.close();
    else if (!(await editor.open(draft, text))) return;
    if (draft?.file !== open?.file) source.scrollTop = 0;
    [open, asText] = [draft, text];
    updateControls();
    refresh();
  }

  async function displayWanted() {
    updateControls();
    const all = [...drafts.files.values()];
    const draft = drafts.files.get(wanted) ?? drafts.files.get(open?.file) ?? all.find(({ file }) => !drafts.isShared(file)) ?? all[0];
    if (!draft) return display(null);
    const arriving = arrival?.file === draft.file && arrival;
    if (draft !== open || arriving) await display(draft, arriving ? arriving.text : asText);
    if (!element.hidden && !drafts.files.has(wanted)) location.replace(address("rules", draft.file));
    if (arrival?.file !== open?.file) return;
    arrival?.onarrival?.();
    arrival = null;
  }

  /** Reload the unedited files, and show the wanted one. If the server is down, its last known text is shown. */
  async function syncWithDisk(discarded) {
    const categories = call("workbench/categories").then((sizes) => (formPage.categories = Object.keys(sizes)));
    await Promise.all([categories, drafts.syncWithDisk(discarded)]).finally(displayWanted);
  }

  function show(name) {
    wanted = name;
    act(() => syncWithDisk().then(() => open && refresh()));
  }

  function switchView() {
    if (open) act(() => display(open, !asText));
  }

  function save() {
    if (saveButton.disabled) return;
    act(async () => {
      if (document.activeElement === saveButton) title.focus();
      saveButton.disabled = true;
      const saved = await drafts.save().catch((error) => error).finally(updateControls);
      if (saved instanceof Error) return refusal(saved);
      const hadFocus = open?.deleted && editor.element.contains(document.activeElement);
      await displayWanted();
      if (hadFocus) title.focus();
      refresh();
      return saved.length ? notice("good", `Saved ${saved.join(", ")}.`) : null;
    }, "Not saved");
  }

  /** Explain a refused save. A mistake in the rules is shown as in the preview, with a link to its field. */
  async function refusal(error) {
    const { problems = [], lines } = error.status === 400 ? await loadPreview() : {};
    if (problems.length) return problemNotice(problems[0], locator(lines, asText), goToPlace, "Not saved");
    throw error.status === 409 ? new Error(error.message + STALE) : error;
  }

  async function revert() {
    const { file, former } = open;
    if (!(await ask(`Discard your changes to ${file}?`, null, "Discard"))) return;
    wanted = former || file;
    act(async () => {
      await syncWithDisk(file);
      if (former) location.replace(address("rules", former));
      title.focus();
    }, "Not reverted");
  }

  function redrawAt(field) {
    act(() => display(open).then(() => (field ? editor.goToField(field) : editor.focus())));
  }

  function restore(draft) {
    draft.deleted = false;
    redrawAt();
  }

  async function remove() {
    if (await deleteType(open)) redrawAt();
  }

  async function rename() {
    if (await renameType(open)) goTo(open.file, () => title.focus(), asText);
  }

  function openList(name) {
    const found = drafts.listsFor(open.file).find(({ list }) => list.key === name.trim());
    if (found) goTo(found.file, () => editor.goToField(found.list));
  }

  /** `how` is as for `addExample`. Without a `file`, the user names a new type in that language. */
  async function start({ file, language }, example, how) {
    const draft = await (file ? drafts.draftWithForm(file) : createType(server.languages, language));
    if (!draft) return;
    const pattern = !drafts.isShared(draft.file) && addExample(draft, example, how);
    goTo(draft.file, () => (pattern ? editor.goToField(pattern) : editor.focus()));
  }

  /** Add a proposal to its type's draft, and open the new rule. */
  async function editProposal(proposal) {
    await drafts.syncWithDisk();
    const { file, text } = await call("workbench/proposals/draft", { proposal, drafts: drafts.editedDrafts() });
    drafts.files.set(file, { original: "", ...drafts.files.get(file), file, text, form: null, deleted: false });
    const rule = childOf((await drafts.draftWithForm(file)).form, "questions").children.at(-1);
    goTo(file, () => editor.goToField(childOf(rule, "pattern")));
  }

  editor.element.addEventListener("marked", () => refresh());
  editor.element.oninput = (cause) => {
    fill(status, locked);
    updateControls();
    refresh(cause);
  };
  const create = () => act(() => start({ language: open && languageOf(open.file) }, "", {}), "Not created");
  const source = h(".stack.source",
    h(".stack.toolbar", h(".row", h(".row.grow.title", title, typeMenu), viewButton, revertButton, saveButton), status, errorPanel), editor.element);
  const element = h(".page.rules", h("aside", h(".controls.stack", h("button", { onclick: create }, "New type")), list), source, preview);
  // This runs when the window regains the focus. A failure is ignored, since it would hide the last message.
  const refreshIfStale = () => open && syncWithDisk().catch(() => {});
  updateControls();
  return { element, show, shortcuts: { s: save, e: switchView }, refreshIfStale, start, editProposal, unsaved: () => drafts.editedDrafts().length > 0 };
}
