// Browsing the file given with --threads.
import { fill, h, prose } from "../shared/dom.js";
import { ranking } from "./ranking.js";
import { call, live } from "./server.js";
import { change, empty, paragraph, percent, plural, textBox } from "./text.js";

const ORDERS = { file: "File order", worst: "Worst first", best: "Best first", loss: "Behind the engine" };

export function threadsPage(server, trial) {
  if (!server.file) {
    return { element: empty("No file to browse", prose("Start the server with `--threads FILE`.")) };
  }
  let [chosen, skip] = [0, 0];
  const words = textBox("input", { type: "search", placeholder: "Filter by words or id", "aria-label": "Filter" });
  const kind = h("select", { "aria-label": "Question type" }, new Option("All types", ""));
  const order = h("select", { "aria-label": "Order" }, Object.entries(ORDERS).map(([key, name]) => new Option(name, key)));
  const [totals, list, detail] = [h(".row.faint.totals"), h(".list.grow"), h(".pane.stack.detail")];

  const filters = () => new URLSearchParams({ words: words.value, kind: kind.value, order: order.value, skip });
  const refreshList = live(list, () => call(`workbench/threads?${filters()}`), drawList);
  const refreshDetail = live(detail, () => call(`workbench/threads/${chosen}`), drawDetail);

  function turnTo(first, cause) {
    skip = first;
    list.scrollTop = 0;
    refreshList(cause);
  }

  function drawList({ count, map, engine_map, types, threads, page }) {
    const selected = kind.value;
    fill(kind, kind.options[0], types.map((name) => new Option(name, name, false, name === selected)));
    fill(totals, h("span.grow", plural(count, "thread")),
      map !== null && [h("span", "MAP ", h("b", percent(map, 2))), h("span", `engine ${percent(engine_map, 2)}`)]);
    if (!count) return empty("No thread matches");
    const turn = (name, first) => h("button", { disabled: first < 0 || first >= count, onclick: () => turnTo(first) }, name);
    return [
      threads.map(entry),
      count > page && h(".row.pager", turn("Previous", skip - page),
        h("span.faint", `${skip + 1} to ${skip + threads.length}`), turn("Next", skip + page)),
    ];
  }

  function entry({ number, id, query, size, relevant, ap, engine_ap }) {
    return h("a.entry", { href: `#threads/${number}`, "aria-current": number === chosen && "true" },
      paragraph("brief", query),
      h(".row.faint",
        h("span.grow", "id ", h("bdi.id", id), " · ", ap === null ? plural(size, "candidate") : `${relevant} of ${size} relevant`),
        ap !== null && [h("span.ap", `AP ${percent(ap, 0)}`), change(ap, engine_ap, 0)]));
  }

  function drawDetail(thread) {
    detail.scrollTop = 0;
    const { id, ap, engine_ap } = thread;
    return ranking(thread,
      h("span.faint", "id ", h("bdi", id), ap !== null && [" · AP ", h("b", percent(ap)), ` · engine ${percent(engine_ap)}`]),
      h("button", { onclick: () => trial.take(thread) }, "Edit in Try"));
  }

  function step(event) {
    const next = { ArrowDown: "nextElementSibling", ArrowUp: "previousElementSibling" }[event.key];
    if (!next || !event.target[next]?.href) return;
    event.preventDefault();
    event.target[next].focus();
    event.target[next].click();
  }

  function show(place, entered) {
    chosen = place ? Number(place) : chosen;
    for (const link of list.querySelectorAll("a")) link.ariaCurrent = link.hash === `#threads/${chosen}` || null;
    refreshDetail();
    if (entered) refreshList();
  }

  list.onkeydown = step;
  const controls = h(".stack.controls", { oninput: (event) => turnTo(0, event) }, words, h(".halves", order, kind), totals);
  return { element: h(".page.threads", h("aside", controls, list), detail), show };
}
