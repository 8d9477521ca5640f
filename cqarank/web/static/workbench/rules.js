// Editing rule files, with a preview of each keystroke.
import { fill, h, notice, sentence } from "../shared/dom.js";
import { createEditor } from "./editor.js";
import { effectCards, failureCard } from "./effect.js";
import { call, live } from "./server.js";
import { plural } from "./text.js";

const template = (file) => `about: What this type of question asks

slots:
  problem: [disease, symptom]

questions:
  - id: ${file.replace(".yaml", "").replace("/", ".")}.first
    pattern:
    match:
      -
    no_match:
      -
`;

export function rulesPage(server) {
  let [saved, file] = [{}, null];
  /** By file: its text as it was opened, and as it is now. */
  const drafts = new Map();
  const draft = () => drafts.get(file) ?? { file, text: saved[file], original: saved[file] };
  const editor = createEditor(edited, () => saveButton.click());
  const [list, title, status, preview] = [h(".list.grow"), h("h2.grow"), h(".status"), h(".pane.stack.preview")];
  const revertButton = h("button", { onclick: revert }, "Revert");
  const saveButton = h("button.primary", { onclick: save, title: "Ctrl+S" }, "Save");
  const refresh = live(preview, () => call("workbench/rules/preview", draft()), drawPreview);

  function edited(cause) {
    const { original } = draft();
    if (editor.text() === original) drafts.delete(file);
    else drafts.set(file, { file, text: editor.text(), original });
    update(cause);
  }

  function update(cause) {
    const names = [...new Set([...Object.keys(saved), ...drafts.keys()])].sort();
    fill(list, names.map((name) =>
      h("a.entry.file", { href: `#rules/${name}`, "aria-current": name === file && "true" },
        name.replace(/\.ya?ml$/, ""), drafts.has(name) && h("span.dot", { title: "Not saved" }))));
    fill(title, file);
    fill(status, server.rules_locked && notice("gold", "Preview only. ", sentence(server.rules_locked)));
    revertButton.disabled = !drafts.has(file);
    saveButton.disabled = !drafts.has(file) || Boolean(server.rules_locked);
    refresh(cause);
  }

  function place({ file: other, line }) {
    if (other !== file) return h("a", { href: `#rules/${other}` }, `${other}, line ${line}`);
    return h("button.link", { onclick: () => editor.goTo(line) }, `line ${line}`);
  }

  function drawPreview({ problems, failures = [], rules = [], effect }) {
    const examples = rules.flatMap((rule) => rule.examples);
    const wrong = [...problems, ...failures].filter((each) => each.file === file);
    editor.mark(new Map([...examples.map(({ line }) => [line, "pass"]), ...wrong.map(({ line }) => [line, "fail"])]));
    if (problems.length) {
      saveButton.disabled = true;
      return problems.map((each) => notice("bad", place(each), `: ${each.message}; ${each.suggestion}`));
    }
    const passing = examples.length ? `All ${examples.length} examples pass` : "Every rule's examples pass";
    return [
      failures.length ? notice("bad", plural(failures.length, "example fails", "examples fail")) : notice("good", `No errors. ${passing}.`),
      failures.map((failure) => failureCard(failure, place(failure))),
      effectCards(effect),
      effect && rules.length > 0 && h(".card.reach", h("h3", "Texts that each rule matches"), rules.map(({ id, line }) =>
        h(".row", h("button.link.grow", { onclick: () => editor.goTo(line) }, id), effect.reach[id].toLocaleString("en")))),
    ];
  }

  async function show(name, entered) {
    if (entered) saved = await call("workbench/rules");
    const [known, previous] = [[...Object.keys(saved), ...drafts.keys()], file];
    file = [name, file].find((each) => known.includes(each)) ?? known.find((each) => !each.includes("/_"));
    if (file !== previous) editor.element.scrollTop = 0;
    if (file !== previous || editor.text() !== draft().text) editor.open(draft().text);
    update();
  }

  async function save() {
    const sent = draft();
    saveButton.disabled = true;
    try {
      await call("workbench/rules/save", sent);
    } catch (error) {
      saveButton.disabled = false;
      const advice = error.status === 409 && " Copy your changes, then Revert to get the file as it is now.";
      return fill(status, notice("bad", "Not saved: ", error.message, ".", advice));
    }
    // Typing may have gone on while the request was out.
    const latest = drafts.get(sent.file);
    saved[sent.file] = sent.text;
    if (latest && latest !== sent) latest.original = sent.text;
    else drafts.delete(sent.file);
    update();
    fill(status, notice("good", `Saved ${sent.file}.`));
  }

  function revert() {
    if (!confirm(`Discard your changes to ${file}?`)) return;
    drafts.delete(file);
    show(file, true);
  }

  function create() {
    const name = prompt("The language and name of the new type, as in ar/cost")?.trim().replace(/(\.yaml)?$/, ".yaml");
    if (!name) return;
    if (!(name in saved || drafts.has(name))) drafts.set(name, { file: name, text: template(name), original: "" });
    location.hash = `rules/${name}`;
  }

  const element = h(".page.rules",
    h("aside", h(".controls.stack", h("button", { onclick: create }, "New type")), list),
    h(".stack.source", h(".row", title, revertButton, saveButton), status, editor.element),
    preview);
  return { element, show, unsaved: () => drafts.size > 0 };
}
