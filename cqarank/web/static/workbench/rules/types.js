// Creating, renaming and deleting types. A type is a file in each language, and changes only when it is saved.
import { ask, askName } from "../../shared/dialogs.js";
import { h } from "../../shared/dom.js";
import { files, newFileText, draftWithForm, isShared, toForms } from "./drafts.js";
import { childOf, rulesOf } from "./tree.js";

export const languageOf = (file) => file.split("/")[0];
export const typeOf = (file) => file.replace(/^.*\/|\.ya?ml$/gi, "");

/** The files of this one's type, in every language. A file of shared lists stands alone. */
function siblings(file) {
  return [...files.values()].filter((each) => !each.deleted && (each.file === file || (!isShared(file) && typeOf(each.file) === typeOf(file))));
}

/** The server knows the names on disk, and only the page knows those that are not yet saved. */
function checkFree(file) {
  const taken = [...files.keys()].find((each) => each.toLowerCase() === file.toLowerCase());
  if (taken) throw new Error(`there is already a file ${taken}; choose another name`);
}

/** Gives the new draft, or nothing if the user cancels. */
export async function createType(languages, language) {
  const name = h("input", { dir: "auto", spellcheck: "false", required: true });
  const choice = h("select", languages.map((each) => new Option(each, each, false, each === language)));
  let draft;
  await ask("New type", [h("label", "Name", name), h("label", "Language", choice), h("p.faint", "One word, such as cost. A name that begins with _ makes a file of shared word lists.")], "Create", async () => {
    const file = `${choice.value}/${name.value.trim()}.yaml`;
    checkFree(file);
    draft = await draftWithForm(file);
  });
  return draft;
}

export function renameType({ file }) {
  const [old, drafts] = [typeOf(file), siblings(file)];
  const about = `This renames ${drafts.map((each) => each.file).join(" and ")}. The ids of its rules, and its marks, follow.`;
  return askName(`Rename ${old}`, { value: old, about }, "Rename", async (name) => {
    if (name === old) return;
    if (name.startsWith("_") !== isShared(file)) throw new Error("only a file of shared word lists has a name that begins with _");
    const renamed = (draft) => `${languageOf(draft.file)}/${name}.yaml`;
    for (const draft of drafts) {
      checkFree(renamed(draft));
      if (renamed(draft) !== draft.former) await newFileText(renamed(draft));
    }
    await toForms();
    for (const draft of drafts) {
      const [from, to] = [old, name].map((each) => `${languageOf(draft.file)}.${each}.`);
      for (const id of rulesOf(draft.form).map((rule) => childOf(rule, "id"))) if (id?.text.startsWith(from)) id.text = to + id.text.slice(from.length);
      const onDisk = draft.original && (draft.former || draft.file);
      files.delete(draft.file);
      files.set(renamed(draft), Object.assign(draft, { file: renamed(draft), former: onDisk === renamed(draft) ? "" : onDisk }));
    }
  });
}

export function deleteType({ file }) {
  const boxes = siblings(file).map((draft) => [draft, h("input", { type: "checkbox", checked: true })]);
  const content = [boxes.map(([draft, box]) => h("label.check", box, draft.file)), h("p.faint", "Nothing is deleted until you save. The type's marks go with its last file.")];
  return ask(`Delete ${typeOf(file)}`, content, "Delete", () => {
    for (const [draft, box] of boxes) draft.deleted = box.checked;
  });
}
