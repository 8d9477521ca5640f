// A rule file as a form. A key that it does not know, or a value of another shape, gets plain boxes.
import { askName } from "../../shared/dialogs.js";
import { h } from "../../shared/dom.js";
import { isShared, listsFor } from "./drafts.js";
import { box, boxes, fieldBox, textsOf } from "./fields.js";
import { checkListName, checkSlotName, renameList, renameSlot } from "./names.js";
import { patternRow } from "./pattern.js";
import { ruleReview } from "./review.js";
import {
  addRule, childOf, FILE_KEYS, isMapping, isRemoved, isRules, isText, isTexts, itemsOf, newField, removeField, restoreField, RULE_KEYS, TITLES, withKeys, beforeRemoval,
} from "./tree.js";
import { wordList } from "./words.js";

/** `page` has {categories, suggests, canMark, openList, redrawAt}; redrawAt(field) draws the form again and focuses that field. */
export function ruleForm({ file, form }, page) {
  const dir = file.startsWith("ar/") ? "rtl" : "ltr";
  const known = isShared(file) ? ["words"] : FILE_KEYS;
  const fields = withKeys(form, known);

  const line = (field, ...content) => h(".line", { "data-field": field.id }, h("span.faint", TITLES[field.key]), content);
  const button = (name, onclick) => h("button.small", { onclick }, name);
  const link = (name, onclick) => h("button.link.faint", { onclick }, name);
  const sentences = (field, label) => (isTexts(field) ? boxes(textsOf(field), { label, dir, long: true }) : plain(field));
  const names = (field, label, list) => (isTexts(field) ? boxes(textsOf(Object.assign(field, { inline: true })), { label, list }) : plain(field));
  const text = (field, label, long) => (isText(field) ? fieldBox(field, { label, long }) : plain(field));
  const unknownFields = (parent, keys) => parent.children.filter((field) => !keys.includes(field.key) || field !== childOf(parent, field.key));

  function remove(field) {
    removeField(field);
    page.redrawAt(field);
  }

  /** Wrap `draw`, so that a removed field is drawn as an Undo button. */
  const unlessRemoved = (draw) => (field) => {
    if (!isRemoved(field)) return draw(field);
    function onclick() {
      restoreField(field);
      page.redrawAt(field);
    }
    const name = field.key ?? childOf(beforeRemoval(field), "id")?.text;
    return h(".row.faint.removed", { "data-id": field.id }, h("span.grow", "Removed ", h("code", name)), h("button.small", { onclick }, "Undo"));
  };

  const rename = (noun, apply) => async (field) => {
    const about = `Letters and _. All that uses the ${noun} will follow.`;
    const act = (name) => name === field.key || apply(file, field, name);
    if (await askName(`Rename the ${noun}`, { value: field.key, about }, "Rename", act)) page.redrawAt(field);
  };

  function plain(field) {
    return isText(field) ? fieldBox(field, { label: field.key, long: true })
      : h(".stack", field.children.map((child) => (child.key === null ? plain(child) : keyed(child))));
  }

  const keyed = unlessRemoved((field) =>
    h(".line", { "data-id": field.id }, box(field.key, (key) => (field.key = key), { label: "Name" }),
      h(".row", h(".grow", plain(field)), link("Remove", () => remove(field)))));

  function slot(field) {
    return h(".line.slot", { "data-id": field.id }, h("code", field.key),
      h(".row", h(".grow", names(field, "Category", "category-names")), link("Rename", () => rename("slot", renameSlot)(field)), link("Remove", () => remove(field))));
  }

  function rule(section, field) {
    const isAnswer = section.key === "answers";
    const keys = RULE_KEYS[section.key];
    const { id, pattern, unless, extracts, match, no_match } = withKeys(field, keys);
    for (const examples of [match, no_match]) if (!itemsOf(examples).length) examples.children.push(newField());
    return h(".card.stack.rule-card", { "data-id": field.id },
      h(".row", h(".grow.name", text(id, TITLES.id)), h("span.faint.reach"), link("Remove", () => remove(field))),
      line(pattern, isText(pattern) ? patternRow(pattern, { dir, openList: page.openList }, isAnswer) : plain(pattern)),
      line(unless, names(unless, "Blocking list", "list-names")),
      isAnswer && line(extracts, text(extracts, TITLES.extracts)),
      [match, no_match].map((examples) => line(examples, sentences(examples, TITLES[examples.key]))),
      unknownFields(field, keys).map(keyed),
      !isAnswer && page.suggests && ruleReview(id, page.canMark));
  }

  function part(section, note, ...content) {
    return h("section.stack", { "data-field": section.id }, h("h3", TITLES[section.key], note), content);
  }

  function rules(section) {
    return part(section, "", !isRules(section) ? plain(section) : [
      itemsOf(section).map(unlessRemoved((each) => rule(section, each))),
      h(".row", button("Add a rule", () => page.redrawAt(childOf(addRule(file, form, section), "pattern")))),
    ]);
  }

  function named(section, note, noun, check, draw) {
    function append(name) {
      check(file, name);
      section.children.push(newField(name, "", [newField()]));
    }
    async function add() {
      if (await askName(`New ${noun}`, { about: "Letters and _." }, "Add", append)) page.redrawAt(section.children.at(-1));
    }
    return part(section, note, isMapping(section) ? [itemsOf(section).map(unlessRemoved(draw)), h(".row", button(`Add a ${noun}`, add))] : plain(section));
  }

  const options = (id, values) => h("datalist", { id }, values.map((value) => new Option(value)));
  const list = (field) => (isTexts(field) ? wordList(field, { ...page, dir, remove, rename: rename("list", renameList) }) : keyed(field));
  const words = named(fields.words, "", "list", checkListName, list);
  const slotNames = (fields.slots?.children ?? []).filter((each) => !isRemoved(each)).map((each) => each.key);
  return [
    isShared(file) ? words : [
      line(fields.about, text(fields.about, "About", true)),
      rules(fields.questions), words, rules(fields.answers),
      named(fields.slots, ", and the categories of terms that fill them", "slot", checkSlotName, slot),
      part(fields.hypotheses, ": openings of an answer, with {slots}", sentences(fields.hypotheses, "Hypothesis")),
    ],
    unknownFields(form, known).map(keyed),
    options("list-names", listsFor(file).map(({ list }) => list.key)),
    options("category-names", [...page.categories, "number"]),
    options("term-names", [...new Set([...slotNames, ...page.categories, "number"])]),
  ];
}
