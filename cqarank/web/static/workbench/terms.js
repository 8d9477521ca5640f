// Looking through the concepts, and adding one, or names to one.
import { direction, fill, h, notice, sentence } from "../shared/dom.js";
import { effectCards, failureCard } from "./effect.js";
import { call, live } from "./server.js";
import { empty, plural, textBox } from "./text.js";

export function termsPage(server) {
  const words = textBox("input", { type: "search", placeholder: "Find a concept by name", "aria-label": "Find a concept" });
  const names = h("textarea", { rows: 5, spellcheck: "false" });
  const concept = h("input", { spellcheck: "false", dir: "auto" });
  const category = h("select");
  const broader = h("input", { spellcheck: "false", dir: "auto", placeholder: "An id; optional" });
  const [list, known, status, preview] = [h(".list.grow"), h(".stack"), h(".status"), h(".pane.stack.preview")];
  const kinds = h(".halves", h("label", "Category", category), h("label", "Broader concept", broader));
  const saveButton = h("button.primary", { onclick: save, disabled: true }, "Save");

  /** Without an id, the first name in Latin letters gives one, or else the first name. */
  function draft() {
    const written = names.value.split(/[\n|;،؛]/).filter((name) => name.trim());
    const first = written.find((name) => direction(name).dir === "ltr") ?? written[0] ?? "";
    concept.placeholder = first.toLowerCase().match(/[\p{L}\p{N}]+/gu)?.join("_") ?? "";
    const id = concept.value.trim() || concept.placeholder;
    return { concept: id, names: names.value, category: category.value, broader: broader.value.trim() };
  }

  const refreshList = live(list, () => call(`workbench/terms?${new URLSearchParams({ words: words.value })}`), drawList);
  const refresh = live(preview, () => call("workbench/terms/preview", draft()), drawPreview);

  function drawList({ count, concepts, categories }) {
    if (!category.length) {
      fill(category, categories.map((name) => new Option(name, name, false, name === "disease")));
      refresh(); // Names may have been typed while there was no category to give them.
    }
    return [
      concepts.map((each) =>
        h("button.entry", { onclick: () => choose(each.id) },
          h(".row", h("code.grow", each.id), h("span.chip", each.category)), nameList(each.names.slice(0, 4)))),
      h("p.faint.pager", plural(count, "concept"), count > concepts.length && "; type to narrow the list"),
    ];
  }

  function drawPreview({ existing, problems, failures, effect }) {
    kinds.hidden = Boolean(existing);
    fill(known, existing && [h("h3", `Its names so far (${existing.category})`), nameList(existing.names)]);
    if (!names.value.trim()) return empty("Add a term", "Write its names, and see which questions mention it. Choose a concept on the left to give it more names.");
    if (problems.length) return problems.map(({ message }) => notice("bad", sentence(message)));
    saveButton.disabled = Boolean(server.terms_locked);
    return [
      notice("good", existing ? "Adds names to " : "A new concept, ", h("bdi", draft().concept), "."),
      failures.length > 0 && notice("bad", plural(failures.length, "rule example fails", "rule examples fail")),
      failures.map((failure) => failureCard(failure)),
      effectCards(effect),
    ];
  }

  function edited(cause) {
    saveButton.disabled = true;
    fill(status, server.terms_locked && notice("gold", "Preview only. ", sentence(server.terms_locked)));
    refresh(cause);
  }

  function choose(id) {
    concept.value = id;
    names.focus();
    edited();
  }

  function clear() {
    names.value = concept.value = broader.value = "";
    edited();
  }

  async function save() {
    saveButton.disabled = true;
    try {
      const { file } = await call("workbench/terms/save", draft());
      clear();
      refreshList();
      fill(status, notice("good", `Saved in ${file}.`));
    } catch (error) {
      saveButton.disabled = false;
      fill(status, notice("bad", "Not saved: ", error.message, "."));
    }
  }

  function show() {
    refreshList();
    edited();
  }

  const element = h(".page.terms",
    h("aside", h(".controls", { oninput: refreshList }, words), list),
    h(".stack.source",
      h(".row", h("h2.grow", "Add a term"), h("button", { onclick: clear }, "Clear"), saveButton), status,
      h(".card.stack", { oninput: edited },
        h("label", "Names", names), h("p.faint", "One a line, in Arabic or English. Clitics and regular plurals are found unlisted."),
        h("label", "Concept id", concept), kinds, known)),
    preview);
  return { element, show, unsaved: () => names.value.trim() !== "" };
}

function nameList(names) {
  return h(".row.names", names.map((name) => h("bdi", direction(name), name)));
}
