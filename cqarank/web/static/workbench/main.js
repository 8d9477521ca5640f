// The tabs. A page is built once and then only hidden, so that unsaved work survives a switch.
import { fill, h } from "../shared/dom.js";
import { archivePage } from "./archive.js";
import { rulesPage } from "./rules.js";
import { call } from "./server.js";
import { termsPage } from "./terms.js";
import { threadsPage } from "./threads.js";
import { trialPage } from "./trial.js";

const server = await call("workbench/overview");
const trial = trialPage();
const pages = {
  Threads: threadsPage(server, trial),
  Try: trial,
  ...(server.archive === null ? {} : { Archive: archivePage(server) }),
  Rules: rulesPage(server),
  Terms: termsPage(server),
};
let current;

function route() {
  const [, tab, place] = decodeURIComponent(location.hash).match(/^#?([^/]*)\/?(.*)$/);
  const names = Object.keys(pages);
  const name = names.find((each) => each.toLowerCase() === tab) ?? (server.file ? "Threads" : "Try");
  fill(document.querySelector("nav"), names.map((each) =>
    h("a", { href: `#${each.toLowerCase()}`, "aria-current": each === name && "page" }, each)));
  for (const each of names) pages[each].element.hidden = each !== name;
  pages[name].show?.(place, name !== current);
  current = name;
}

const system = server.trained ? "a saved model" : "fitted on its input";
fill(document.querySelector("#about"), server.file && [h("bdi", server.file), " · "], system);
fill(document.querySelector("main"), Object.values(pages).map((page) => page.element));
addEventListener("hashchange", route);
addEventListener("beforeunload", (event) => {
  if (Object.values(pages).some((page) => page.unsaved?.())) event.preventDefault();
});
route();
