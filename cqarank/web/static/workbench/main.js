// The tabs. A page is built once and then only hidden, so that unsaved work survives a switch.
import { fill, h } from "../shared/dom.js";
import { ignoreSecondClicks, isShortcut } from "../shared/keys.js";
import { call, livePanel } from "../shared/requests.js";
import { currentAddress } from "./address.js";
import { archivePage } from "./archive.js";
import { duplicatesPage } from "./duplicates.js";
import { rulesPage } from "./rules/page.js";
import { termsPage } from "./terms/page.js";
import { threadsPage } from "./threads.js";
import { trialPage } from "./trial.js";
import { untypedPage } from "./untyped.js";

function start(server) {
  const rules = rulesPage(server);
  const pages = {
    threads: threadsPage(server),
    try: trialPage(server),
    ...(server.archive === null ? {} : { archive: archivePage(server), duplicates: duplicatesPage() }),
    rules,
    ...(server.file ? { untyped: untypedPage(server, rules) } : {}),
    terms: termsPage(server, rules.unsaved),
  };
  const links = new Map(Object.keys(pages).map((name) => [name, h("a", { href: `#${name}` }, name)]));
  let current;

  function route() {
    const { tab, place, settings } = currentAddress();
    const [name, previous] = [links.has(tab) ? tab : server.file ? "threads" : "try", current];
    current = name;
    // A tab's link leads back to where it was left.
    if (name === tab) links.get(name).href = location.hash;
    for (const [each, link] of links) {
      link.ariaCurrent = each === name ? "page" : null;
      pages[each].element.hidden = each !== name;
    }
    pages[name].show?.(name === tab ? place : "", settings, name !== previous);
  }

  function onShortcut(event) {
    const [, act] = Object.entries(pages[current].shortcuts ?? {}).find(([letter]) => isShortcut(event, letter)) ?? [];
    if (!act) return;
    event.preventDefault();
    if (!document.querySelector("dialog")) act();
  }

  fill(document.querySelector("nav"), [...links.values()]);
  fill(document.querySelector("#about"), server.file && [h("bdi", server.file), " · "], server.trained ? "a saved model" : "fitted on its input");
  addEventListener("hashchange", route);
  addEventListener("keydown", onShortcut);
  ignoreSecondClicks();
  addEventListener("focus", () => pages[current].refreshIfStale?.());
  addEventListener("beforeunload", (event) => {
    if (Object.values(pages).some((page) => page.unsaved?.())) event.preventDefault();
  });
  route();
  return Object.values(pages).map((page) => page.element);
}

livePanel(document.querySelector("main"), () => call("workbench/overview"), start)();
