// Every rule file as it is being edited: {file, original, text, form}.
// `original` is the text on disk. `form` holds edits to `text`; it is null where only text can show the file.
import { call } from "../../shared/requests.js";
import { renamedIn } from "./syntax.js";
import { childOf, contents, rulesOf } from "./tree.js";

export const files = new Map();
/** By draft: the `state` in which it equals `original`. */
const cleanStates = new WeakMap();
let queue = Promise.resolve();

const state = ({ text, form }) => JSON.stringify([text, form && contents(form)]);
const formsOf = (texts) => call("workbench/rules/forms", Object.fromEntries(texts));

export const isShared = (file) => file.includes("/_");
export const isEdited = (draft) => (draft.form ? state(draft) !== cleanStates.get(draft) : draft.text !== draft.original);
export const editedDrafts = () => [...files.values()].filter(isEdited);

/** One at a time, so that no reading of the disk from before a save is taken for news after it. */
function inTurn(action) {
  return (queue = queue.then(action, action));
}

function setForm(draft, form) {
  draft.form = form;
  cleanStates.set(draft, state({ text: draft.original, form }));
  return draft;
}

/** Follow the disk in the files that are not edited, and in `discarded`. */
export function follow(discarded) {
  return inTurn(async () => {
    const disk = await call("workbench/rules");
    const news = Object.entries(disk).filter(([file, text]) => file === discarded || files.get(file)?.original !== text);
    const forms = news.length ? await formsOf(news) : {};
    const free = (file) => file === discarded || !files.has(file) || !isEdited(files.get(file));
    for (const file of [...files.keys()]) if (!Object.hasOwn(disk, file) && free(file)) files.delete(file);
    for (const [file, text] of news) if (free(file)) files.set(file, setForm({ file, original: text, text }, forms[file]));
  });
}

/** Give a form to each draft that was last edited as text. */
export async function toForms() {
  const texts = [...files.values()].filter(({ form }) => !form).map(({ file, text }) => [file, text]);
  const forms = texts.length ? await formsOf(texts) : {};
  for (const [file, text] of texts) if (files.get(file)?.text === text) setForm(files.get(file), forms[file]);
}

/** The draft of a file that may be new, with its form. */
export async function formed(file) {
  if (!files.has(file)) {
    const text = await call(`workbench/rules/new?${new URLSearchParams({ file })}`);
    files.set(file, { file, original: "", text, form: null });
  }
  await toForms();
  if (!files.get(file).form) throw new Error(`${file} is not well-formed YAML; mend it under Rules first`);
  return files.get(file);
}

export function textOf(draft) {
  return draft.form ? call("workbench/rules/text", draft) : draft.text;
}

/** All that are edited, together. Typing may go on meanwhile. */
export function save() {
  return inTurn(async () => {
    const sent = editedDrafts().map((draft) => [draft, state(draft)]);
    const written = await call("workbench/rules/save", sent.map(([draft]) => draft));
    for (const [draft, saved] of sent) {
      draft.original = written[draft.file];
      cleanStates.set(draft, saved);
    }
    return Object.keys(written);
  });
}

const sameLanguage = (file) => [...files.values()].filter((each) => each.file.split("/")[0] === file.split("/")[0]);

export async function typeFiles(language) {
  await follow();
  return [...files.keys()].filter((file) => file.startsWith(`${language}/`) && !isShared(file)).sort();
}

export function askFileName(language) {
  const name = prompt("The language and name of the new type, as in ar/cost", `${language}/`)?.trim();
  return name && name.replace(/(\.yaml)?$/, ".yaml");
}

/** The word lists that a file's patterns may use, as {file, list}. */
export function listsFor(file) {
  const sources = sameLanguage(file).filter((each) => each.file === file || isShared(each.file));
  return sources.flatMap((each) => (childOf(each.form, "words")?.children ?? []).map((list) => ({ file: each.file, list })));
}

/** In every rule that uses it, which for a shared list is in other files. */
export function renameList(file, list, name) {
  if (!/^[\p{L}\p{N}_-]+$/u.test(name)) throw new Error(`'${name}' cannot stand in a pattern; use letters and _`);
  const users = isShared(file) ? sameLanguage(file) : [files.get(file)];
  if (users.some((each) => listsFor(each.file).some((other) => other.list.key === name))) {
    throw new Error(`a list is already named '${name}'; choose another name`);
  }
  for (const rule of users.flatMap(({ form }) => rulesOf(form))) {
    const unless = childOf(rule, "unless");
    for (const field of [childOf(rule, "pattern"), ...(unless?.children ?? [unless])]) {
      if (field) field.text = renamedIn(field.text, list.key, name);
    }
  }
  list.key = name;
}
