// What is wrong with the drafts, or else what they would change.
import { h, notice, sentence } from "../../shared/dom.js";
import { effectCards, failureCard, markCards } from "../effect.js";
import { plural } from "../text.js";
import { files } from "./drafts.js";
import { childOf, pathToLine, TITLES } from "./tree.js";

/**
 * Return a function that gives the place of a problem or a failure, as {file, line, field, name}.
 * `lines` comes from the preview. In the form view, a place is named by the titles of its fields.
 */
export function locator(lines, asText) {
  return ({ file, line, message = "" }) => {
    const form = !asText && lines[file] && files.get(file)?.form;
    if (!form) return { file, line, name: `${file}, line ${line}` };
    const path = pathToLine(form, lines[file], line);
    // A missing key is reported at the start of the rule, or of the file, that lacks it.
    const key = message.match(/^`(\w+)` is missing/)?.[1];
    const owner = path.findLast((field) => childOf(field, key));
    const fields = owner ? [...path.slice(0, path.indexOf(owner) + 1), childOf(owner, key)] : path;
    const [, section, item, part] = fields;
    const names = [childOf(item, "id")?.text || item?.key || TITLES[section?.key], !owner && part?.key !== "id" && TITLES[part?.key]];
    return { file, line, field: fields.at(-1), name: [file, ...names].filter(Boolean).join(" › ") };
  };
}

/** The form shows no keys, so a message calls a field by its title there. */
function inFormWords(message) {
  return message.replace(/add `\w+: \.\.\.`/, "add one").replace(/`(\w+)`/g, (written, key) => (Object.hasOwn(TITLES, key) ? `“${TITLES[key]}”` : written));
}

/** `go(place)` leads to a place that `locate` gave. */
export function problemNotice(problem, locate, go, errorLabel) {
  const [place, text] = [locate(problem), `${problem.message}; ${problem.suggestion}`];
  return notice("bad", errorLabel && [h("b", errorLabel), ": "], placeLink(place, go), ": ", sentence(place.field ? inFormWords(text) : text));
}

function placeLink(place, go) {
  return h("button.link", { onclick: () => go(place) }, place.name);
}

export function previewCards({ problems, failures, examples, marks, effect }, locate, go) {
  if (problems.length) return problems.map((each) => problemNotice(each, locate, go));
  return [
    failures.length ? notice("bad", plural(failures.length, "example fails", "examples fail"))
      : notice("good", `No errors. ${plural(examples, "example passes", "examples pass")}.`),
    failures.map((failure) => failureCard(failure, placeLink(locate(failure), go))),
    markCards(marks),
    effectCards(effect),
  ];
}

/** The first thing that is wrong. It stays in view on a narrow screen, where the preview is far below. */
export function firstErrorNotice({ problems, failures }, locate, go) {
  if (problems.length) return problemNotice(problems[0], locate, go, problems.length > 1 && `1 of ${problems.length} errors`);
  return failures.length > 0 && notice("bad", plural(failures.length, "example fails", "examples fail"), ": ", placeLink(locate(failures[0]), go));
}
