// Browsing the file given with --threads. The address holds the thread and the list's settings.
import { fill, h, prose } from "../shared/dom.js";
import { call, livePanel } from "../shared/requests.js";
import { address } from "./address.js";
import { pager, revealCurrent, keyboardList, withCurrent } from "./lists.js";
import { loadMarks } from "./marks.js";
import { ranking } from "./ranking.js";
import { change, empty, paragraph, percent, plural, textBox } from "./text.js";

const ORDERS = { "": "File order", worst: "Worst first", best: "Best first", loss: "Behind the engine" };
const IN_CANDIDATE = "candidate:";
const TOP_TEN = "Average precision, which counts only the top ten";

export function threadsPage(server) {
  if (!server.file) {
    return { element: empty("No file to browse", prose("Start the server with `--threads FILE`.")) };
  }
  /** After the user changes the filter or the page, the open thread follows the list. At other times the list turns to the open thread. */
  let [chosen, candidate, view, listed, userChangedList, shownHash] = [null, null, {}, [], false, ""];
  const words = textBox("input", { type: "search", placeholder: "Filter by words or id", "aria-label": "Filter" });
  const kind = h("select", { "aria-label": "Question type" }, new Option("All types", ""));
  const order = h("select", { "aria-label": "Order" }, Object.entries(ORDERS).map(([key, name]) => new Option(name, key)));
  const [totals, list, detail] = [h(".row.faint.totals"), keyboardList(), h(".pane.stack.detail")];
  const element = h(".page.threads", h("aside", h(".stack.controls", words, h(".halves", order, kind), totals), list), detail);

  const refreshList = livePanel(list, loadList, drawList);
  const refreshDetail = livePanel(detail, loadDetail, drawDetail);

  async function loadDetail() {
    await loadMarks();
    return chosen && call(`workbench/thread?${new URLSearchParams({ id: chosen })}`);
  }

  function loadList() {
    const type = view.type.startsWith(IN_CANDIDATE) ? { candidate_type: view.type.slice(IN_CANDIDATE.length) } : { query_type: view.type };
    const filters = { words: view.words, ...type, order: view.order || "file", skip: view.skip, around: userChangedList ? "" : chosen };
    return call(`workbench/threads?${new URLSearchParams(filters)}`);
  }

  function changeList(changes, go = (hash) => (location.hash = hash)) {
    userChangedList = true;
    go(address("threads", chosen, { ...view, skip: 0, ...changes }));
  }

  function drawTypes({ types, candidate_types }) {
    const option = (value, name) => new Option(name, value, false, value === view.type);
    fill(kind, kind.options[0],
      h("optgroup", { label: "The query asks" }, types.map((name) => option(name, name))),
      h("optgroup", { label: "A candidate asks" }, candidate_types.map((name) => option(IN_CANDIDATE + name, `${name}, in a candidate`))));
    if (kind.value !== view.type) kind.append(option(view.type, view.type));
    kind.value = view.type;
  }

  function drawList(reply) {
    const { count, map, engine_map, threads, skip, unknown } = reply;
    drawTypes(reply);
    fill(totals, h("span.grow", plural(count, "thread")), map !== null && h("span", { title: TOP_TEN }, "MAP ", h("b", percent(map, 2))),
      engine_map !== null && h("span", `engine ${percent(engine_map, 2)}`),
      map !== null && server.label_model && h("span.chip", { title: server.label_model }, "model-labelled"));
    [listed, userChangedList, view.skip] = [threads.map(({ id }) => id), userChangedList && location.hash !== shownHash, skip];
    const open = unknown || listed.includes(chosen) ? chosen : listed[0] ?? "";
    // The address changes before `show` hears of it, and a newer one must not be overwritten.
    if (location.hash === shownHash && !element.hidden) location.replace(address("threads", open, { ...view, at: open === chosen && candidate }));
    if (!count) return empty("No thread matches", "The filter takes whole words.");
    queueMicrotask(() => revealCurrent(list));
    return [withCurrent(threads.map(entry), open), pager(reply, (to) => changeList({ skip: to }))];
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
    queueMicrotask(revealCandidate);
    const heading = [
      h("span.faint.thread", "id ", h("bdi", id), ap !== null && [" · AP of the top ten ", h("b", percent(ap))],
        engine_ap !== null && ` · engine ${percent(engine_ap)}`),
      h("a", { href: address("try", id) }, "Edit in Try"),
    ];
    return ranking(thread, server, { heading, canMark: !server.rules_locked });
  }

  function revealCandidate() {
    const card = [...detail.querySelectorAll(".candidate")].find((each) => each.dataset.id === candidate);
    card?.classList.add("sought");
    card?.scrollIntoView({ block: "center" });
  }

  function show(id, settings, tabOpened) {
    const [before, previous] = [view, [chosen, candidate]];
    const skip = Math.max(0, parseInt(settings.skip) || 0);
    view = { words: settings.words ?? "", type: settings.type ?? "", order: Object.hasOwn(ORDERS, settings.order) ? settings.order : "", skip };
    [chosen, candidate, shownHash] = [id, settings.at, location.hash];
    if (words.value !== view.words) words.value = view.words;
    words.dispatchEvent(new Event("input"));
    [kind.value, order.value] = [view.type, view.order];
    withCurrent(list.querySelectorAll(".entry"), id);
    if (tabOpened || String([id, candidate]) !== String(previous)) refreshDetail();
    if (JSON.stringify(view) !== JSON.stringify(before)) list.scrollTop = 0;
    else if (!tabOpened && (id ? listed.includes(id) : !listed.length)) return revealCurrent(list);
    refreshList(!tabOpened && view.words !== before.words ? new Event("input") : null);
  }

  // Typing replaces the address, so that Back does not step through each letter.
  words.oninput = () => words.value !== view.words && changeList({ words: words.value }, (hash) => location.replace(hash));
  kind.onchange = () => changeList({ type: kind.value });
  order.onchange = () => changeList({ order: order.value });
  return { element, show };
}
