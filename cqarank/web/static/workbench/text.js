import { direction, h } from "../shared/dom.js";

/** A paragraph in its own direction. Each mark is {start, end, style, title}, and counts code points. */
export function paragraph(style, text, marks = []) {
  const letters = Array.from(text);
  const cuts = [...new Set([0, letters.length, ...marks.flatMap((mark) => [mark.start, mark.end])])];
  cuts.sort((a, b) => a - b);
  const pieces = cuts.slice(1).map((end, n) => {
    const piece = letters.slice(cuts[n], end).join("");
    const over = marks.filter((mark) => mark.start < end && mark.end > cuts[n]);
    const styles = over.map((mark) => mark.style).join(" ");
    const title = over.map((mark) => mark.title).join("\n");
    return over.length ? h("mark", { class: styles, title }, piece) : piece;
  });
  return h(`p.text.${style}`, direction(text), pieces);
}

/** A box to type in, whose direction follows its text. While it has no letter, it uses `settings.dir`. */
export function textBox(selector, settings, value = "") {
  const box = h(selector, { spellcheck: "false", ...settings });
  const updateDirection = () => (box.dir = /\p{L}/u.test(box.value) ? direction(box.value).dir : settings.dir ?? "ltr");
  box.value = value;
  box.addEventListener("input", updateDirection);
  updateDirection();
  return box;
}

/** Wrap a box so that it grows with its text. The wrapper is sized by an invisible copy of that text. */
export function autoSized(box) {
  const frame = h(`span.growing.${box.localName}`, box);
  const measure = () => (frame.dataset.text = `${box.value || box.placeholder} `);
  box.addEventListener("input", measure);
  measure();
  return frame;
}

export function percent(fraction, digits = 1) {
  return fraction === null ? "–" : (100 * fraction).toFixed(digits);
}

export function signed(number, digits) {
  return (number < 0 ? "−" : "+") + Math.abs(number).toFixed(digits);
}

export function plural(count, noun, nouns = `${noun}s`) {
  return `${count.toLocaleString("en")} ${count === 1 ? noun : nouns}`;
}

/** A difference of two fractions, in points. */
export function change(after, before, digits = 1) {
  const tone = after > before ? ".good" : after < before ? ".bad" : "";
  return h(`span.chip${tone}`, signed(100 * (after - before), digits));
}

export function empty(title, ...advice) {
  return h(".empty", h("h2", title), h("p.faint", ...advice));
}
