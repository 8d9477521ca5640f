// A rule file as a form. A key that it does not know, or a value of another shape, gets plain boxes.
import { h } from "../../shared/dom.js";
import { isShared, listsFor } from "./drafts.js";
import { box, boxes, fieldBox, textsOf } from "./fields.js";
import { patternRow } from "./pattern.js";
import { addRule, childOf, FILE_KEYS, isMapping, isRules, isText, isTexts, itemsOf, newField, RULE_KEYS, withKeys } from "./tree.js";
import { wordList } from "./words.js";

/** `page` has {categories, suggests, openList, rename, reshaped}; reshaped(field) draws anew, and goes there. */
export function ruleForm({ file, form }, page) {
  const dir = file.startsWith("ar/") ? "rtl" : "ltr";
  const known = isShared(file) ? ["words"] : FILE_KEYS;
  const fields = withKeys(form, known);

  const line = (title, ...content) => h(".line", h("span.faint", title), content);
  const button = (name, onclick) => h("button.small", { onclick }, name);
  const remove = (parent) => (field) => {
    parent.children.splice(parent.children.indexOf(field), 1);
    page.reshaped();
  };
  const sentences = (field, label) => (isTexts(field) ? boxes(textsOf(field), { label, dir, long: true }) : plain(field));
  const names = (field, label, list) => (isTexts(field) ? boxes(textsOf(Object.assign(field, { inline: true })), { label, list }) : plain(field));
  const text = (field, label, long) => (isText(field) ? fieldBox(field, { label, long }) : plain(field));
  const strangers = (parent, keys) => parent.children.filter((field) => !keys.includes(field.key) || field !== childOf(parent, field.key));

  function plain(field) {
    return isText(field) ? fieldBox(field, { label: field.key, long: true })
      : h(".stack", field.children.map((child) => (child.key === null ? plain(child) : keyed(field, child, plain(child)))));
  }

  function keyed(parent, field, value) {
    return h(".line", { "data-id": field.id }, box(field.key, (key) => (field.key = key), { label: "Name" }),
      h(".row", h(".grow", value), h("button.link.faint", { onclick: () => remove(parent)(field) }, "Remove")));
  }

  function rule(section, field) {
    const isAnswer = section.key === "answers";
    const keys = RULE_KEYS[section.key];
    const { id, pattern, unless, extracts, match, no_match } = withKeys(field, keys);
    for (const examples of [match, no_match]) if (!itemsOf(examples).length) examples.children.push(newField());
    return h(".card.stack.rule-card", { "data-id": field.id },
      h(".row", h(".grow.name", text(id, "Rule id")), h("span.faint.reach"), h("button.link.faint", { onclick: () => remove(section)(field) }, "Remove")),
      line("Pattern", isText(pattern) ? patternRow(pattern, { dir, openList: page.openList }, isAnswer) : plain(pattern)),
      line("Unless beside", names(unless, "Blocking list", "list-names")),
      isAnswer && line("Value's name", text(extracts, "Value's name")),
      line("Must match", sentences(match, "Must match")),
      line("Must not", sentences(no_match, "Must not match")),
      strangers(field, keys).map((other) => keyed(field, other, plain(other))));
  }

  function rules(section, title) {
    if (!isRules(section)) return [h("h3", title), plain(section)];
    return [h("h3", title), itemsOf(section).map((each) => rule(section, each)),
      h(".row", button("Add a rule", () => page.reshaped(childOf(addRule(file, form, section), "pattern"))))];
  }

  function named(section, title, noun, draw) {
    if (!isMapping(section)) return [h("h3", title), plain(section)];
    function add() {
      const name = prompt(`The name of the new ${noun}, in letters and _`)?.trim();
      if (!name) return;
      section.children.push(newField(name, "", [newField()]));
      page.reshaped(section.children.at(-1));
    }
    return [h("h3", title), itemsOf(section).map(draw), h(".row", button(`Add a ${noun}`, add))];
  }

  const options = (id, values) => h("datalist", { id }, values.map((value) => new Option(value)));
  const list = (field) => (isTexts(field) ? wordList(field, { ...page, dir, remove: remove(fields.words) }) : keyed(fields.words, field, plain(field)));
  const words = named(fields.words, "Word lists", "list", list);
  return [
    isShared(file) ? words : [
      line("Asks about", text(fields.about, "About", true)),
      rules(fields.questions, "Rules for questions"), words, rules(fields.answers, "Rules for answers"),
      named(fields.slots, "Slots, and the terms that fill them", "slot", (slot) => keyed(fields.slots, slot, names(slot, "Category", "term-names"))),
      h("h3", "Hypotheses: openings of an answer, with {slots}"), sentences(fields.hypotheses, "Hypothesis"),
    ],
    strangers(form, known).map((other) => keyed(form, other, plain(other))),
    options("list-names", listsFor(file).map(({ list }) => list.key)),
    options("term-names", [...(fields.slots?.children ?? []).map((slot) => slot.key), ...page.categories, "number"]),
  ];
}
