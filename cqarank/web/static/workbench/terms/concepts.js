// Looking through the concepts; adding one, or changing its names, category and broader concept.
import { ask, askName } from "../../shared/dialogs.js";
import { direction, fill, h, notice, sentence } from "../../shared/dom.js";
import { attempt, call, livePanel } from "../../shared/requests.js";
import { effectCards, failureCard, markCards, refusals } from "../effect.js";
import { keyboardList, withCurrent } from "../lists.js";
import { suggestions } from "../suggestions.js";
import { empty, plural, textBox } from "../text.js";

export function conceptsPage(server) {
  const words = textBox("input", { type: "search", placeholder: "Find a concept by name", "aria-label": "Find a concept" });
  const names = h("textarea", { rows: 5, spellcheck: "false", "aria-label": "Names" });
  const concept = textBox("input", { "aria-label": "Concept id" });
  const category = h("select", { "aria-label": "Category" });
  const broader = textBox("input", { placeholder: "An id; optional", "aria-label": "Broader concept" });
  const [list, known, offers, status, preview] = [keyboardList(), h(".stack.known"), h(".stack"), h(".status"), h(".pane.stack.preview")];
  const errorPanel = h(".status.fault");
  const saveButton = h("button.primary", { onclick: save, title: "Ctrl+S" }, "Save");
  /** `saved` is the concept that the form changes, as it is on disk, and null for a new one. */
  let [saved, removed, allNames] = [null, new Set(), []];
  /** The category and broader concept that the user chose for a new concept. */
  let newConceptFields;

  const reclassified = () => saved !== null && (category.value !== saved.category || broader.value.trim() !== saved.broader);
  const unsaved = () => names.value.trim() !== "" || removed.size > 0 || reclassified();
  const draft = () => ({
    concept: concept.value, names: names.value, category: category.value, broader: broader.value.trim(), removed: [...removed], reclassify: reclassified(),
  });
  const refreshList = livePanel(list, loadList, drawList);
  const refresh = livePanel(preview, loadPreview, drawPreview);

  async function loadPreview() {
    if (!category.length) await loadCategories();
    return call("workbench/terms/preview", draft());
  }

  function loadList() {
    return call(`workbench/terms?${new URLSearchParams({ words: words.value })}`);
  }

  /** Fill the menu of categories. A new category that is chosen but not yet saved stays in it. */
  async function loadCategories() {
    const sizes = await call("workbench/categories");
    const chosen = category.value;
    fill(category, Object.keys(sizes).map((name) => new Option(name, name, false, name === "disease")));
    if (chosen && (Object.hasOwn(sizes, chosen) || saved || unsaved())) selectCategory(chosen);
  }

  function selectCategory(name) {
    if (name && ![...category.options].some(({ value }) => value === name)) category.add(new Option(name, name));
    category.value = name;
  }

  async function newCategory() {
    const about = "Letters and _. It is saved with this concept.";
    if (await askName("New category", { about }, "Add", selectCategory)) edited();
  }

  function drawList({ count, concepts }) {
    // Whoever searches in Arabic must see Arabic names among the few that are shown.
    const foreign = (name) => words.value !== "" && direction(name).dir !== direction(words.value).dir;
    const entries = concepts.map((each) =>
      h("button.entry", { onclick: () => switchTo(each), "data-key": each.id },
        h(".row", h("code.grow", each.id), h("span.chip", each.category)),
        h(".row.names", each.names.toSorted((a, b) => foreign(a) - foreign(b)).slice(0, 4).map((name) => h("bdi", direction(name), name)))));
    return [withCurrent(entries, concept.value), h("p.faint.pager", plural(count, "concept"), count > concepts.length && "; type to narrow the list")];
  }

  function mark(marked) {
    removed = new Set(marked);
    for (const button of known.querySelectorAll(".removable")) button.ariaPressed = removed.has(button.textContent);
    edited();
  }

  function knownName(name) {
    const onclick = () => mark(saved.names.filter((each) => removed.has(each) !== (each === name)));
    return h("button.removable", { onclick, "aria-pressed": String(removed.has(name)), ...direction(name) }, name);
  }

  /** Show the saved concept that the typed names belong to, or none. The user's edits to that same concept stay. */
  function showSaved(existing) {
    if (JSON.stringify(existing) === JSON.stringify(saved)) return;
    // A half-typed name may match a known concept for a moment, so remember what to go back to.
    if (!saved) newConceptFields = { category: category.value, broader: broader.value };
    if (!(existing?.id === saved?.id && reclassified())) {
      selectCategory((existing ?? newConceptFields).category);
      broader.value = (existing ?? newConceptFields).broader;
    }
    saved = existing;
    removed = new Set(saved?.names.filter((name) => removed.has(name)));
    fill(known, saved && [h("h3", "Its names so far; click one to remove it"), h(".row.names", saved.names.map(knownName)),
      h(".row", h("button.small", { onclick: () => mark(saved.names) }, "Delete the concept"))]);
  }

  function drawPreview({ concept: id, existing, names: listed, problems, failures, marks, effect }) {
    concept.placeholder = id;
    allNames = [...(existing?.names ?? []), ...listed.map(({ text }) => text)];
    showSaved(existing);
    fill(errorPanel, unsaved() && refusals(problems));
    if (!unsaved()) return empty("Add a term", "Write its names, and see which questions mention it. Choose a concept in the list to change it.");
    const group = (title, own) => own.length > 0 && [h("h3", `${title} (${own.length})`), h(".row.names", own.map((name) => h("bdi", direction(name), name)))];
    const texts = (owner) => listed.filter((name) => name.owner === owner).map(({ text }) => text);
    const verb = !existing ? "A new concept, " : removed.size === existing.names.length && !listed.length ? "Deletes " : "Changes ";
    return [
      refusals(problems),
      !problems.length && notice("good", verb, h("bdi", id), "."),
      h(".card.stack.listed", group("Added", texts(null)), group("There already", texts(id)), group("Removed", [...removed])),
      failures?.length > 0 && [notice("bad", plural(failures.length, "rule example fails", "rule examples fail")), failures.map((each) => failureCard(each))],
      !problems.length && [markCards(marks), effectCards(effect)],
    ];
  }

  function edited(cause) {
    // These changes belong to one concept, so its id is locked until they are saved or undone.
    concept.readOnly = removed.size > 0 || reclassified();
    if (concept.readOnly) concept.value = saved.id;
    saveButton.disabled = !unsaved() || Boolean(server.terms_locked);
    fill(status, server.terms_locked && notice("gold", "Preview only: ", sentence(server.terms_locked)));
    refresh(cause);
  }

  function take(word) {
    names.value = `${names.value.trimEnd()}\n${word}`.trimStart();
    edited();
  }

  /** Start afresh, with a saved concept or with a new one. */
  function open(chosen = null) {
    [names.value, broader.value, concept.value, removed, saved] = ["", "", chosen?.id ?? "", new Set(), null];
    fill(known);
    showSaved(chosen);
    withCurrent(list.querySelectorAll(".entry"), concept.value);
    fill(offers, server.file && suggestions(() => allNames.filter((name) => !removed.has(name)), take, true));
    edited();
  }

  async function switchTo(chosen) {
    if (!chosen || chosen.id !== saved?.id) {
      const title = `Discard your changes to ${saved?.id ?? "the new concept"}?`;
      if (unsaved() && !(await ask(title, h("p", "To keep them, cancel and save first."), "Discard"))) return;
      open(chosen);
    }
    names.focus();
  }

  function save() {
    if (saveButton.disabled) return;
    attempt(status, async () => {
      const sent = draft();
      if (document.activeElement === saveButton) names.focus();
      saveButton.disabled = true;
      const { file } = await call("workbench/terms/save", sent).finally(() => (saveButton.disabled = false));
      // Typing may have gone on while the request was out.
      if (JSON.stringify(draft()) !== JSON.stringify(sent)) edited();
      else {
        if (known.contains(document.activeElement)) names.focus();
        open();
      }
      refreshList();
      return notice("good", `Saved in ${file}.`);
    }, "Not saved");
  }

  function show() {
    refreshList();
    if (category.length) loadCategories().catch(() => {});
    if (offers.firstChild || unsaved() || saved) edited();
    else open();
  }

  const element = h(".page.terms",
    h("aside", h(".controls", { oninput: refreshList }, words), list),
    h(".stack.source",
      h(".stack.toolbar", h(".row", h("h2.grow", "Add or change a term"), h("button", { onclick: () => switchTo(null) }, "New concept"), saveButton), status, errorPanel),
      h(".card.stack", { oninput: edited },
        h("label", "Names to add", names),
        h("p.faint", "In Arabic or English, parted by lines or commas. Clitics and regular plurals are found unlisted."),
        h("label", "Concept id", concept),
        h(".halves", h(".stack.kind", h("label", "Category", category), h("button.link.faint", { onclick: newCategory }, "New category")), h("label", "Broader concept", broader)),
        known, offers)),
    preview);
  return { element, show, save, unsaved };
}
