// The Terms tab, whose parts are pages of their own.
import { h } from "../../shared/dom.js";
import { address } from "../address.js";
import { categoriesPage } from "./categories.js";
import { conceptsPage } from "./concepts.js";
import { oppositesPage } from "./opposites.js";

export function termsPage(server, rulesUnsaved) {
  const unsaved = () => Object.values(parts).some((part) => part.unsaved?.());
  const parts = {
    concepts: conceptsPage(server),
    categories: categoriesPage(server, () => unsaved() || rulesUnsaved()),
    opposites: oppositesPage(server),
  };
  const links = Object.keys(parts).map((name, n) => h("a", { href: address("terms", n ? name : ""), "data-key": name }, name));
  let current;

  function show(place) {
    current = Object.hasOwn(parts, place) ? place : "concepts";
    for (const link of links) {
      link.ariaCurrent = link.dataset.key === current ? "page" : null;
      parts[link.dataset.key].element.hidden = link.dataset.key !== current;
    }
    parts[current].show();
  }

  const element = h(".parted", h("nav.parts", { "aria-label": "Terms" }, links), Object.values(parts).map((part) => part.element));
  return { element, show, shortcuts: { s: () => parts[current].save?.() }, unsaved };
}
