// Every rule file as it is being edited: {file, original, text, form, former, deleted}.
// `original` is the text on disk. `form` holds edits to `text`; it is null where only text can show the file.
// `former` is the name on disk of a file that is being renamed.
import { call } from "../../shared/requests.js";
import { childOf, contents, isRemoved } from "./tree.js";

export const files = new Map();
/** For each draft, its `state` when it has no unsaved edits. */
const cleanStates = new WeakMap();
let queue = Promise.resolve();

const state = ({ text, form }) => JSON.stringify([text, form && contents(form)]);
const formsOf = (texts) => call("workbench/rules/forms", Object.fromEntries(texts));

export const isShared = (file) => file.includes("/_");
const isEdited = (draft) =>
  Boolean(draft.former || draft.deleted) || (draft.form ? state(draft) !== cleanStates.get(draft) : draft.text !== draft.original);
export const editedDrafts = () => [...files.values()].filter(isEdited);
/** What a preview needs: the open draft, if there is one, and all that are edited. */
export const withEdited = (open) => [...new Set([open, ...editedDrafts()])].filter((draft) => files.get(draft?.file) === draft && draft);

/** Run reads and saves one at a time. Otherwise a read from before a save could arrive after it, and undo it. */
function enqueue(action) {
  return (queue = queue.then(action, action));
}

function setForm(draft, form) {
  draft.form = form;
  cleanStates.set(draft, state({ text: draft.original, form }));
  return draft;
}

/** Reload the files that have no unsaved edits. The file `discarded` is reloaded even if it has some. */
export function syncWithDisk(discarded) {
  return enqueue(async () => {
    const disk = await call("workbench/rules");
    const changedOnDisk = Object.entries(disk).filter(([file, text]) => file === discarded || files.get(file)?.original !== text);
    const forms = changedOnDisk.length ? await formsOf(changedOnDisk) : {};
    const renamed = (file) => [...files.values()].some((draft) => draft.former === file && draft.file !== discarded);
    const free = (file) => file === discarded || (files.has(file) ? !isEdited(files.get(file)) : !renamed(file));
    for (const file of [...files.keys()]) if (!Object.hasOwn(disk, file) && free(file)) files.delete(file);
    for (const [file, text] of changedOnDisk) if (free(file)) files.set(file, setForm({ file, original: text, text }, forms[file]));
  });
}

/** Give a form to each draft that was last edited as text. */
export async function toForms() {
  const texts = [...files.values()].filter(({ form }) => !form).map(({ file, text }) => [file, text]);
  const forms = texts.length ? await formsOf(texts) : {};
  for (const [file, text] of texts) if (files.get(file)?.text === text) setForm(files.get(file), forms[file]);
}

/** The text that a new file starts with. The server refuses a name that is unfit or taken. */
export function newFileText(file) {
  return call(`workbench/rules/new?${new URLSearchParams({ file })}`);
}

/** A file's draft, with its form. A file that does not exist is started. */
export async function draftWithForm(file) {
  if (!files.has(file)) files.set(file, { file, original: "", text: await newFileText(file), form: null });
  await toForms();
  if (!files.get(file).form) throw new Error(`${file} is not well-formed YAML; mend it under Rules first`);
  return files.get(file);
}

/** A draft's text, and the line of each field in that text. */
export function written(draft) {
  return draft.form ? call("workbench/rules/text", draft) : { text: draft.text, lines: {} };
}

/** Save all the edited drafts together. The user may go on typing meanwhile. */
export function save() {
  return enqueue(async () => {
    const sent = editedDrafts().map((draft) => [draft, { ...draft }, state(draft)]);
    const texts = await call("workbench/rules/save", sent.map(([draft]) => draft));
    for (const [draft, { file, deleted }, saved] of sent) {
      Object.assign(draft, { original: texts[file] ?? "", former: draft.file === file ? "" : file });
      cleanStates.set(draft, deleted ? null : saved);
      if (deleted && draft.deleted) files.delete(draft.file);
    }
    return sent.map(([, { file, deleted }]) => (deleted ? `the deletion of ${file}` : file));
  });
}

export const sameLanguage = (file) => [...files.values()].filter((each) => each.file.split("/")[0] === file.split("/")[0]);

export async function typeFiles(language) {
  await syncWithDisk();
  return sameLanguage(language).filter(({ file, deleted }) => !deleted && !isShared(file)).map(({ file }) => file).sort();
}

/** The word lists that a file's patterns may use, as {file, list}. */
export function listsFor(file) {
  const sources = sameLanguage(file).filter((each) => !each.deleted && (each.file === file || isShared(each.file)));
  const lists = sources.flatMap((each) => (childOf(each.form, "words")?.children ?? []).map((list) => ({ file: each.file, list })));
  return lists.filter(({ list }) => !isRemoved(list));
}
