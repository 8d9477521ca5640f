// A named list of words, with a box for each phrase, however the file spreads them over lines.
import { direction, fill, h } from "../../shared/dom.js";
import { suggestions } from "../suggestions.js";
import { boxes } from "./fields.js";
import { itemsOf, newField } from "./tree.js";

const BREAK = /\s*[|,،;؛\r\n\t][\s|,،;؛]*/;
const FULL_LINE = 60;

const phrasesIn = (line) => line.text.replaceAll("\n", " ").split(BREAK).filter(Boolean);

function phrasesOf(list) {
  const lines = itemsOf(list);
  const held = new Map(lines.map((line) => [line, { phrases: phrasesIn(line), between: line.text.match(/ *[|,،;؛] */)?.[0] }]));

  function entry(line, place) {
    const { phrases, between = " | " } = held.get(line);
    function set(text) {
      phrases[place] = text.trim();
      line.text = phrases.filter(Boolean).join(between);
    }
    return { id: line.id, text: phrases[place], set };
  }

  /** Add a phrase to the last line. It starts a new line if that one is full, or if the file has one phrase a line. */
  function add() {
    const last = lines.at(-1);
    if (!last || last.text.length > FULL_LINE || (last.id >= 0 && !held.get(last).between)) {
      held.set(lines[lines.push(newField()) - 1], { phrases: [] });
    }
    return entry(lines.at(-1), held.get(lines.at(-1)).phrases.push("") - 1);
  }

  const entries = lines.flatMap((line) => held.get(line).phrases.map((_, place) => entry(line, place)));
  return { entries: entries.length ? entries : [add()], add };
}

/** A list's boxes are made only when it is opened, so that Tab passes a closed list in one step. */
export function wordList(list, { dir, suggests, rename, remove }) {
  const [body, summaryLine] = [h(".stack"), h("span.faint.glimpse", { dir })];
  const phrases = () => itemsOf(list).flatMap(phrasesIn);
  const summarise = () => fill(summaryLine, phrases().map((phrase, n) => [n > 0 && " · ", h("bdi", direction(phrase), phrase)]));

  function expand() {
    element.open = true;
    open();
  }

  function open() {
    if (body.firstChild) return;
    const row = boxes(phrasesOf(list), { label: "Phrase", dir, breaks: BREAK });
    fill(body, row, suggests && suggestions(phrases, row.add),
      h(".row.faint", h("button.link", { onclick: () => rename(list) }, "Rename"), h("button.link", { onclick: () => remove(list) }, "Remove the list")));
  }

  summarise();
  const element = h("details.card.words", { "data-id": list.id, ontoggle: open, oninput: summarise }, h("summary", h("code", list.key), summaryLine), body);
  return Object.assign(element, { expand });
}
