// A rule file's fields, as the server gives them: {id, key, text, children}. They are edited in place.
// One that is empty is not written, so emptying a field removes it.

export const FILE_KEYS = ["about", "slots", "hypotheses", "words", "questions", "answers"];
export const RULE_KEYS = {
  questions: ["id", "pattern", "unless", "match", "no_match"],
  answers: ["id", "pattern", "unless", "extracts", "match", "no_match"],
};

/** What the form, and so its messages, call each key. */
export const TITLES = {
  about: "Asks about", slots: "Slots", hypotheses: "Hypotheses", words: "Word lists", questions: "Rules for questions", answers: "Rules for answers",
  id: "Rule id", pattern: "Pattern", unless: "Unless beside", extracts: "Value's name", match: "Must match", no_match: "Must not match",
};

let lastId = 0;
/** For each removed field, what it held before. */
const removed = new WeakMap();

export function newField(key = null, text = "", children = null) {
  return { id: (lastId -= 1), key, text, children };
}

/** A string for comparing fields by their content. It is "" for an empty field. */
export function contents(field) {
  const said = (field.children ?? []).map((child) => [child.key, contents(child)]).filter(([, text]) => text);
  if (said.length === 1 && said[0][0] === null) return said[0][1];
  return said.length ? JSON.stringify(said) : field.text.trim();
}

export const isRemoved = (field) => removed.has(field);
/** The field, or what it held if it is removed. */
export const beforeRemoval = (field) => removed.get(field) ?? field;

/** The field keeps its place, so that it can come back with its comments. */
export function removeField(field) {
  removed.set(field, { ...field });
  Object.assign(field, { text: "", children: null });
}

export function restoreField(field) {
  Object.assign(field, removed.get(field));
  removed.delete(field);
}

/** The path of fields from this one down to the field with that id. It is empty if there is no such field. */
export function pathTo(field, id) {
  if (field.id === id) return [field];
  const rest = (field.children ?? []).map((child) => pathTo(child, id)).find((path) => path.length);
  return rest ? [field, ...rest] : [];
}

/** The path of fields from this one down to the last field that starts on or before that line. `lines` has each field's line. */
export function pathToLine(field, lines, line) {
  const begun = (field.children ?? []).filter(({ id }) => lines[id] <= line);
  const child = begun.find(({ id }) => lines[id] === lines[begun.at(-1).id]);
  return [field, ...(child ? pathToLine(child, lines, line) : [])];
}

/** A list's items. One text alone is a list of one. */
export function itemsOf(field) {
  field.children ??= field.text ? [newField(null, field.text)] : [];
  field.text = "";
  return field.children;
}

export function childOf(field, key) {
  return field?.children?.find((child) => child.key === key);
}

/** The children by key, with an empty one in its usual place for each of `keys` that is absent. */
export function withKeys(field, keys) {
  const children = itemsOf(field);
  let place = 0;
  for (const key of keys) {
    if (!childOf(field, key)) children.splice(place, 0, newField(key));
    place = children.indexOf(childOf(field, key)) + 1;
  }
  return Object.fromEntries(children.map((child) => [child.key, child]));
}

export const isText = (field) => !field.children?.length;
export const isTexts = (field) => (field.children ?? []).every((child) => child.key === null && isText(child));
export const isMapping = (field) => !field.text && (field.children ?? []).every((child) => child.key !== null);
export const isRules = (field) => !field.text && (field.children ?? []).every((child) => child.key === null && isMapping(child));

export function rulesOf(form) {
  return ["questions", "answers"].flatMap((key) => childOf(form, key)?.children ?? []).filter(isMapping);
}

/** Add a rule at the end of `section`, with an id that no other in the file has. */
export function addRule(file, form, section, pattern = "") {
  const taken = rulesOf(form).map((rule) => childOf(beforeRemoval(rule), "id")?.text);
  const stem = `${file.replace(/\.ya?ml$/i, "").replace("/", ".")}.${section.key === "answers" ? "answer" : "rule"}`;
  let number = 1;
  while (taken.includes(`${stem}_${number}`)) number += 1;
  const rule = newField(null, "", [newField("id", `${stem}_${number}`), newField("pattern", pattern)]);
  itemsOf(section).push(rule);
  return rule;
}

/** Add an example to the question rule with that id, or else to a new rule with that pattern. Returns the pattern's field. */
export function addExample({ file, form }, example, { rule: id, pattern }) {
  const known = id && rulesOf(form).find((rule) => childOf(rule, "id")?.text === id);
  const fields = withKeys(known || addRule(file, form, withKeys(form, FILE_KEYS).questions, pattern), RULE_KEYS.questions);
  itemsOf(fields.match).push(newField(null, example.replace(/\s+/g, " ")));
  return fields.pattern;
}
