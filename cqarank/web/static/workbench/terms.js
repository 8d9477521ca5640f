// Looking through the concepts; adding one, or adding and removing its names.
import { direction, fill, h, notice, sentence } from "../shared/dom.js";
import { attempt, call, live } from "../shared/requests.js";
import { effectCards, failureCard } from "./effect.js";
import { walkableList, withCurrent } from "./lists.js";
import { suggestions } from "./suggestions.js";
import { empty, plural, textBox } from "./text.js";

export function termsPage(server) {
  const words = textBox("input", { type: "search", placeholder: "Find a concept by name", "aria-label": "Find a concept" });
  const names = h("textarea", { rows: 5, spellcheck: "false", "aria-label": "Names" });
  const concept = textBox("input", { "aria-label": "Concept id" });
  const category = h("select");
  const broader = textBox("input", { placeholder: "An id; optional" });
  const [list, known, offers, status, preview] = [walkableList(), h(".stack.known"), h(".stack"), h(".status"), h(".pane.stack.preview")];
  const kinds = h(".halves", h("label", "Category", category), h("label", "Broader concept", broader));
  const saveButton = h("button.primary", { onclick: save, title: "Ctrl+S" }, "Save");
  let [removed, allNames] = [new Set(), []];

  const unsaved = () => names.value.trim() !== "" || removed.size > 0;
  const draft = () => ({ concept: concept.value, names: names.value, category: category.value, broader: broader.value.trim(), removed: [...removed] });
  const refreshList = live(list, () => call(`workbench/terms?${new URLSearchParams({ words: words.value })}`), drawList);
  const refresh = live(preview, loadPreview, drawPreview);

  async function loadPreview() {
    if (!category.length) {
      const categories = await call("workbench/categories");
      fill(category, categories.map((name) => new Option(name, name, false, name === "disease")));
    }
    return call("workbench/terms/preview", draft());
  }

  function drawList({ count, concepts }) {
    // Whoever searches in Arabic must see Arabic names among the few that are shown.
    const foreign = (name) => words.value !== "" && direction(name).dir !== direction(words.value).dir;
    const entries = concepts.map((each) =>
      h("button.entry", { onclick: () => choose(each.id), "data-key": each.id },
        h(".row", h("code.grow", each.id), h("span.chip", each.category)),
        h(".row.names", each.names.toSorted((a, b) => foreign(a) - foreign(b)).slice(0, 4).map((name) => h("bdi", direction(name), name)))));
    return [withCurrent(entries, concept.value), h("p.faint.pager", plural(count, "concept"), count > concepts.length && "; type to narrow the list")];
  }

  function knownName(name) {
    function onclick({ currentTarget }) {
      if (!removed.delete(name)) removed.add(name);
      currentTarget.ariaPressed = removed.has(name);
      edited();
    }
    return h("button.removable", { onclick, "aria-pressed": String(removed.has(name)), ...direction(name) }, name);
  }

  function drawKnown(existing) {
    const key = JSON.stringify(existing);
    if (known.dataset.key === key) return;
    known.dataset.key = key;
    removed = new Set(existing?.names.filter((name) => removed.has(name)));
    fill(known, existing && [h("h3", `Its names so far (${existing.category}); click one to remove it`), h(".row.names", existing.names.map(knownName))]);
  }

  function drawPreview({ concept: id, existing, names: listed, problems, failures, effect }) {
    [concept.placeholder, kinds.hidden] = [id, Boolean(existing)];
    allNames = [...(existing?.names ?? []), ...listed.map(({ text }) => text)];
    drawKnown(existing);
    if (!unsaved()) return empty("Add a term", "Write its names, and see which questions mention it. Choose a concept in the list to change its names.");
    const group = (title, own) => own.length > 0 && [h("h3", `${title} (${own.length})`), h(".row.names", own.map((name) => h("bdi", direction(name), name)))];
    const texts = (owner) => listed.filter((name) => name.owner === owner).map(({ text }) => text);
    return [
      problems.map(({ message }) => notice("bad", h("b", "Cannot be saved"), ": ", sentence(message))),
      !problems.length && notice("good", existing ? "Changes the names of " : "A new concept, ", h("bdi", id), "."),
      h(".card.stack.listed", group("Added", texts(null)), group("There already", texts(id)), group("Removed", [...removed])),
      failures?.length > 0 && [notice("bad", plural(failures.length, "rule example fails", "rule examples fail")), failures.map((each) => failureCard(each))],
      !problems.length && effectCards(effect),
    ];
  }

  function edited(cause) {
    saveButton.disabled = !unsaved() || Boolean(server.terms_locked);
    fill(status, server.terms_locked && notice("gold", "Preview only: ", sentence(server.terms_locked)));
    refresh(cause);
  }

  function take(word) {
    names.value = `${names.value.trimEnd()}\n${word}`.trimStart();
    edited();
  }

  function choose(id) {
    concept.value = id;
    withCurrent(list.querySelectorAll(".entry"), id);
    fill(offers, server.file && suggestions(() => allNames.filter((name) => !removed.has(name)), take, true));
    edited();
  }

  function clear() {
    names.value = broader.value = "";
    removed = new Set();
    choose("");
  }

  function save() {
    if (saveButton.disabled) return;
    attempt(status, async () => {
      const sent = draft();
      saveButton.disabled = true;
      const { file } = await call("workbench/terms/save", sent).finally(() => (saveButton.disabled = false));
      // Typing may have gone on while the request was out.
      if (JSON.stringify(draft()) === JSON.stringify(sent)) clear();
      else edited();
      refreshList();
      return notice("good", `Saved in ${file}.`);
    }, "Not saved");
  }

  function show() {
    refreshList();
    choose(concept.value);
  }

  list.addEventListener("click", () => names.focus());
  const element = h(".page.terms",
    h("aside", h(".controls", { oninput: refreshList }, words), list),
    h(".stack.source",
      h(".row", h("h2.grow", "Add or change a term"), h("button", { onclick: clear }, "Clear"), saveButton), status,
      h(".card.stack", { oninput: edited },
        h("label", "Names to add", names),
        h("p.faint", "In Arabic or English, parted by lines or commas. Clitics and regular plurals are found unlisted."),
        h("label", "Concept id", concept), kinds, known, offers)),
    preview);
  return { element, show, save, unsaved };
}
