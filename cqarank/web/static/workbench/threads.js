// Browsing the file given with --threads. The address holds the thread and the list's settings.
import { fill, h, prose } from "../shared/dom.js";
import { call, live } from "../shared/requests.js";
import { address } from "./address.js";
import { walkableList, withCurrent } from "./lists.js";
import { ranking } from "./ranking.js";
import { change, empty, paragraph, percent, plural, textBox } from "./text.js";

const ORDERS = { "": "File order", worst: "Worst first", best: "Best first", loss: "Behind the engine" };
const TOP_TEN = "Average precision, which counts only the top ten";

export function threadsPage(server) {
  if (!server.file) {
    return { element: empty("No file to browse", prose("Start the server with `--threads FILE`.")) };
  }
  let [chosen, view, firstListed] = [null, {}, null];
  const words = textBox("input", { type: "search", placeholder: "Filter by words or id", "aria-label": "Filter" });
  const kind = h("select", { "aria-label": "Question type" }, new Option("All types", ""));
  const order = h("select", { "aria-label": "Order" }, Object.entries(ORDERS).map(([key, name]) => new Option(name, key)));
  const [totals, list, detail] = [h(".row.faint.totals"), walkableList(), h(".pane.stack.detail")];
  const element = h(".page.threads", h("aside", h(".stack.controls", words, h(".halves", order, kind), totals), list), detail);

  const filters = () => new URLSearchParams({ words: view.words, kind: view.type, order: view.order || "file", skip: view.skip });
  const refreshList = live(list, () => call(`workbench/threads?${filters()}`), drawList);
  const refreshDetail = live(detail, async () => chosen && call(`workbench/thread?${new URLSearchParams({ id: chosen })}`), drawDetail);
  const withView = (changes) => address("threads", chosen, { ...view, skip: 0, ...changes });

  function drawList({ count, map, engine_map, types, threads, page }) {
    const names = [...new Set([...types, view.type])].filter(Boolean);
    fill(kind, kind.options[0], names.map((name) => new Option(name, name, false, name === view.type)));
    fill(totals, h("span.grow", plural(count, "thread")), map !== null && h("span", { title: TOP_TEN }, "MAP ", h("b", percent(map, 2))),
      engine_map !== null && h("span", `engine ${percent(engine_map, 2)}`));
    firstListed = threads[0]?.id;
    chooseFirst();
    if (!count) return empty("No thread matches", "The filter takes whole words.");
    const turn = (name, skip) =>
      h("button", { disabled: skip < 0 || skip >= count, onclick: () => (location.hash = withView({ skip })) }, name);
    return [
      withCurrent(threads.map(entry), chosen),
      count > page && h(".row.pager", turn("Previous", view.skip - page),
        h("span.faint", `${view.skip + 1} to ${view.skip + threads.length}`), turn("Next", view.skip + page)),
    ];
  }

  function chooseFirst() {
    if (!chosen && firstListed && !element.hidden) location.replace(address("threads", firstListed, view));
  }

  function entry({ id, query, size, relevant, ap, engine_ap }) {
    return h("a.entry", { href: address("threads", id, view), "data-key": id },
      paragraph("brief", query),
      h(".row.faint",
        h("span.grow", "id ", h("bdi.id", id), " · ", ap === null ? plural(size, "candidate") : `${relevant} of ${size} relevant`),
        ap !== null && h("span.ap", { title: TOP_TEN }, `AP ${percent(ap, 0)}`), engine_ap !== null && change(ap, engine_ap, 0)));
  }

  function drawDetail(thread) {
    if (!thread) return null;
    detail.scrollTop = 0;
    const { id, ap, engine_ap } = thread;
    return ranking(thread, server,
      h("span.faint.thread", "id ", h("bdi", id), ap !== null && [" · AP of the top ten ", h("b", percent(ap))],
        engine_ap !== null && ` · engine ${percent(engine_ap)}`),
      h("a", { href: address("try", id) }, "Edit in Try"));
  }

  function show(id, settings, entered) {
    const [before, previous] = [view, chosen];
    const skip = Math.max(0, parseInt(settings.skip) || 0);
    view = { words: settings.words ?? "", type: settings.type ?? "", order: Object.hasOwn(ORDERS, settings.order) ? settings.order : "", skip };
    chosen = id;
    if (words.value !== view.words) words.value = view.words;
    words.dispatchEvent(new Event("input"));
    [kind.value, order.value] = [view.type, view.order];
    withCurrent(list.querySelectorAll(".entry"), id);
    if (entered || id !== previous) refreshDetail();
    if (JSON.stringify(view) !== JSON.stringify(before)) list.scrollTop = 0;
    else if (!entered) return chooseFirst();
    refreshList(!entered && view.words !== before.words ? new Event("input") : null);
  }

  // Each letter typed is no step for Back to retrace.
  words.oninput = () => words.value !== view.words && location.replace(withView({ words: words.value }));
  kind.onchange = () => (location.hash = withView({ type: kind.value }));
  order.onchange = () => (location.hash = withView({ order: order.value }));
  return { element, show };
}
