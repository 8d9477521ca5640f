// The names of word lists and slots. Whatever uses a name follows it when it changes.
import { files, isShared, listsFor, sameLanguage } from "./drafts.js";
import { renamedIn } from "./syntax.js";
import { childOf, isRemoved, rulesOf, beforeRemoval } from "./tree.js";

const leaves = (field) => (field?.children ?? [field]).filter(Boolean);
const usersOf = (file) => (isShared(file) ? sameLanguage(file) : [files.get(file)]);

function checkSpelling(name) {
  if (!/^[\p{L}\p{N}_-]+$/u.test(name)) throw new Error(`'${name}' cannot stand in a pattern; use letters and _`);
}

export function checkListName(file, name) {
  checkSpelling(name);
  if (usersOf(file).some((each) => listsFor(each.file).some((other) => other.list.key === name))) {
    throw new Error(`a list is already named '${name}'; choose another name`);
  }
}

export function checkSlotName(file, name) {
  checkSpelling(name);
  if (childOf(files.get(file).form, "slots").children.some((slot) => slot.key === name && !isRemoved(slot))) {
    throw new Error(`a slot is already named '${name}'; choose another name`);
  }
}

/** Rename a word list in every rule that uses it. For a shared list, those rules are in other files. */
export function renameList(file, list, name) {
  checkListName(file, name);
  for (const rule of usersOf(file).flatMap(({ form }) => rulesOf(form).map(beforeRemoval))) {
    for (const field of ["pattern", "unless"].flatMap((key) => leaves(childOf(rule, key)))) field.text = renamedIn(field.text, "list", list.key, name);
  }
  list.key = name;
}

export function renameSlot(file, slot, name) {
  checkSlotName(file, name);
  const { form } = files.get(file);
  const patterns = rulesOf(form).map(beforeRemoval).flatMap((rule) => leaves(childOf(rule, "pattern")));
  // A slot hides the category of the same name, so such a pattern would change its meaning.
  if (patterns.some(({ text }) => renamedIn(text, "term", name, "") !== text)) {
    throw new Error(`a pattern here uses the category '${name}'; choose another name`);
  }
  for (const field of patterns) field.text = renamedIn(field.text, "term", slot.key, name);
  for (const field of leaves(childOf(form, "hypotheses"))) field.text = field.text.replaceAll(`{${slot.key}}`, `{${name}}`);
  slot.key = name;
}
