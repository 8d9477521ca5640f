// Suggesting words from the forum for a word list or a concept.
import { direction, h, removeFocused } from "../shared/dom.js";
import { attempt, call } from "../shared/requests.js";

const KINDS = { forms: "Other forms and spellings", similar: "Words used alike" };

/** `phrases()` returns the phrases that the list has now, and `take(word)` adds one. */
export function suggestions(phrases, take, forConcept = false) {
  const panel = h(".stack.suggestions");

  function offer({ word, count }) {
    function onclick() {
      take(word);
      removeFocused(button, opener);
    }
    const button = h("button", { onclick, ...direction(word) }, word, " ", h("span.faint", count));
    return button;
  }

  async function load() {
    const found = await call(`workbench/suggestions?for_concept=${forConcept}`, phrases());
    const kinds = Object.entries(KINDS).filter(([key]) => found[key].length);
    if (!kinds.length) return h("p.faint", "The file has no word like these.");
    return kinds.map(([key, title]) => [h("h3", title), h(".row", direction(found[key][0].word), found[key].map(offer))]);
  }

  const opener = h("button.small", { onclick: () => attempt(panel, load) }, "Suggest words");
  return [h(".row", opener), panel];
}
