// Editing rule files, with a preview of each keystroke.
import { fill, h, notice, prose } from "../../shared/dom.js";
import { attempt, call, live } from "../../shared/requests.js";
import { address } from "../address.js";
import { walkableList, withCurrent } from "../lists.js";
import * as drafts from "./drafts.js";
import { createEditor } from "./editor.js";
import { FILE_KEYS } from "./form.js";
import { previewCards } from "./preview.js";
import { addRule, childOf, itemsOf, newField, RULE_KEYS, rulesOf, withKeys } from "./tree.js";

const STALE = ". To keep your changes, copy them from Text, and then Revert";

export function rulesPage(server) {
  let [open, asText, arrival, lineWanted] = [null, false, null, 0];
  const formPage = { categories: [], suggests: Boolean(server.file), openList, rename, reshaped };
  const editor = createEditor(formPage);
  const [list, title, status, preview] = [walkableList(), h("h2.grow"), h(".status"), h(".pane.stack.preview")];
  const viewButton = h("button", { onclick: () => act(() => display(open, !asText)) }, "Text");
  const revertButton = h("button", { onclick: revert }, "Revert");
  const saveButton = h("button.primary", { onclick: save, title: "Ctrl+S" }, "Save");
  const locked = server.rules_locked && notice("gold", "Preview only: ", prose(server.rules_locked), ".");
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

  /** `then` is called once the file is on the screen. */
  function goTo(file, then) {
    arrival = then;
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
    await editor.open(draft, text);
    if (draft.file !== open?.file) source.scrollTop = 0;
    [open, asText] = [draft, text];
    updateControls();
    refresh();
  }

  /** The file as it is on disk, unless it has been edited. */
  async function follow(name, discarded) {
    if (!formPage.categories.length) formPage.categories = await call("workbench/categories");
    await drafts.follow(discarded);
    updateControls();
    const usual = [open?.file, ...drafts.files.keys()].find((file) => drafts.files.has(file) && (file === open?.file || !drafts.isShared(file)));
    const draft = drafts.files.get(name) ?? drafts.files.get(usual);
    if (!draft) throw new Error("the folder has no rule file; start one with New type");
    if (draft !== open || arrival) await display(draft, asText && !arrival);
    if (!element.hidden && draft.file !== name) location.replace(address("rules", draft.file));
    arrival?.();
    arrival = null;
  }

  function show(name, _, entered) {
    act(async () => {
      await follow(name);
      if (entered) refresh();
    });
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
    if (confirm(`Discard your changes to ${file}?`)) act(() => follow(file, file), "Not reverted");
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
      if (!/^[\p{L}\p{N}_-]+$/u.test(name)) throw new Error(`'${name}' cannot stand in a pattern; use letters and _`);
      drafts.renameList(open.file, field, name);
      await display(open);
    }, "Not renamed");
  }

  function askName(language = "ar") {
    const name = prompt("The language and name of the new type, as in ar/cost", `${language}/`)?.trim();
    return name && name.replace(/(\.yaml)?$/, ".yaml");
  }

  /** Give `example` to the rule with that id, or to a new one. The file may be new too. */
  async function start(file, example, { rule: id, pattern }) {
    if (!drafts.files.has(file)) await drafts.create(file);
    await drafts.toForms();
    const { form } = drafts.files.get(file);
    if (!form) throw new Error(`${file} is not well-formed YAML; mend it under Rules first`);
    if (drafts.isShared(file)) return goTo(file);
    const known = id && rulesOf(form).find((rule) => childOf(rule, "id")?.text === id);
    const rule = known || addRule(file, form, withKeys(form, FILE_KEYS).questions, pattern);
    const fields = withKeys(rule, RULE_KEYS.filter((key) => key !== "extracts"));
    itemsOf(fields.match).push(newField(null, example.replace(/\s+/g, " ")));
    goTo(file, () => editor.goToField(fields.pattern));
  }

  function create() {
    const file = askName();
    if (file) act(() => (drafts.files.has(file) ? goTo(file) : start(file, "", {})), "Not created");
  }

  async function typeFiles(language) {
    await drafts.follow();
    return [...drafts.files.keys()].filter((file) => file.startsWith(`${language}/`) && !drafts.isShared(file)).sort();
  }

  editor.element.oninput = (cause) => {
    fill(status, locked);
    updateControls();
    refresh(cause);
  };
  const source = h(".stack.source", h(".stack.toolbar", h(".row", title, viewButton, revertButton, saveButton), status), editor.element);
  const element = h(".page.rules", h("aside", h(".controls.stack", h("button", { onclick: create }, "New type")), list), source, preview);
  // Coming back from another tab or an editor: a failure here would hide the last message, and is not news.
  const catchUp = () => open && follow(open.file).catch(() => {});
  updateControls();
  return { element, show, save, catchUp, start, askName, typeFiles, unsaved: () => drafts.editedDrafts().length > 0 };
}
