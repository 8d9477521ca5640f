// How a line of a rule file is drawn. Its syntax runs left to right, in the file's order. Each phrase,
// name or sentence within it is isolated, so that it runs its own way and moves nothing around it.
import { direction, h } from "../../shared/dom.js";

const QUOTED = String.raw`'(?:[^']|'')*'|"(?:[^"\\]|\\.)*"`;
const LINE = new RegExp(String.raw`^(?<lead>\s*(?:-(?:\s+|$))*)(?<entry>(?:(?<=^|[\s\[{,])(?:${QUOTED})|(?<=\S)#|[^#])*)(?<comment>.*)$`, "su");
const KEYED = /^(\s*)([\p{L}\p{M}\p{N}_-]+)(:(?:\s+|$))(.*)$/su;
const FLOW_ENTRY = new RegExp(String.raw`((?:(?<=^|[\s\[{,])(?:${QUOTED})|[^,\[\]{}])+)`, "u");
const PATTERN_SIGN = /\.\.\p{Nd}|<[^<>]+>/u;
const PATTERN_PHRASE = /(["“][^"“”]*["”]?)/u;
/** A phrase that is broken over two rows is hard to tell from its neighbours. */
const LONGEST_UNBROKEN = 24;
const RIGHT_TO_LEFT = /[\p{Script=Arabic}\p{Script=Hebrew}]/u;

/** Arabic digits are isolated too, or they would join the text before them. They still run left to right. */
const isolated = (text) => (RIGHT_TO_LEFT.test(text) ? h(text.length > LONGEST_UNBROKEN ? "bdi" : "bdi.short", direction(text), text) : text);

/** The pieces that `splitter` captures are drawn by `draw`, and what lies between them is syntax. */
const drawPieces = (text, splitter, draw) => text.split(splitter).map((piece, n) => (n % 2 ? draw(piece) : piece));

/** Text nodes and elements that together hold exactly the line's characters. */
export function drawnLine(line) {
  const { lead, entry, comment } = line.match(LINE).groups;
  return [lead, drawnEntry(entry, comment), comment && h("span.comment", drawPieces(comment, /([^#\s].*)/su, isolated))];
}

function drawnEntry(entry, followed) {
  // Spaces at the end of a line belong to its last phrase, where the next word is about to be typed.
  const text = followed ? entry.trimEnd() : entry;
  const [, space, key, colon, value] = text.match(KEYED) ?? [text, "", "", "", text];
  return [space, key && h("span.key", isolated(key)), colon, drawnValue(value, key), entry.slice(text.length)];
}

function drawnValue(value, key) {
  if (/^\s*[[{]/.test(value) || /^[^{]*[,\]}]\s*$/.test(value)) return drawPieces(value, FLOW_ENTRY, (each) => drawnFlowEntry(each, key));
  return drawnScalar(value, key);
}

function drawnFlowEntry(entry, outerKey) {
  const [, space, key, colon, value] = entry.match(KEYED) ?? [entry, "", "", "", entry];
  return [space, key && h("span.key", isolated(key)), colon, drawnScalar(value, key || outerKey)];
}

function drawnScalar(value, key) {
  const [, before, inside, after] = value.match(/^(\s*')(.*)('\s*)$/su) ?? value.match(/^(\s*")([^"]*)("\s*)$/su) ?? value.match(/^(\s*)(.*)()$/su);
  if (key === "pattern" || PATTERN_SIGN.test(inside) || /"\s*\|\s*"/.test(inside)) return [before, drawnPattern(inside), after];
  return [before, inside.includes("|") ? drawPieces(inside, /([^|\s](?:[^|]*$|[^|]*[^|\s])?)/u, isolated) : isolated(inside), after];
}

/** The phrases in quotes, of which the last may not be closed yet, and the names between them. */
function drawnPattern(text) {
  return text.split(PATTERN_PHRASE).map((piece, n) => drawPieces(piece, n % 2 ? /([^"“”\\]+)/u : /([\p{L}\p{M}\p{N}_]+)/u, isolated));
}
