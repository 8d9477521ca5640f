// Pages are built from elements and text nodes only, so that no text is ever read as markup.

const ARABIC_RUN = /([\p{Script=Arabic}\p{M}]+(?: [\p{Script=Arabic}\p{M}]+)*)/u;

/** An element: h("a.class", {href, onclick}, ...children). Empty children are left out. */
export function h(selector, ...content) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  element.classList.add(...classes);
  const settings = content[0]?.constructor === Object ? content.shift() : {};
  for (const [name, value] of Object.entries(settings)) {
    if (name.startsWith("on")) element[name] = value;
    else if (value != null && value !== false) element.setAttribute(name, value);
  }
  return fill(element, content);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

/** Like `fill`, but it keeps the focus: on the new control with the same data-key, or else on `element`. */
export function refill(element, ...children) {
  const focused = element.contains(document.activeElement) && document.activeElement;
  fill(element, ...children);
  if (!focused || focused.isConnected) return element;
  const replacement = [...element.querySelectorAll("[data-key]:not(:disabled)")].find((each) => each.dataset.key === focused.dataset.key);
  if (!replacement) element.tabIndex = -1;
  (replacement ?? element).focus({ preventScroll: true });
  return element;
}

/** Take an element off the page. The focus goes to a neighbour's first control, or else to `fallback`. */
export function removeFocused(element, fallback) {
  const controlIn = (each) => each && [each, ...each.querySelectorAll("*")].find((own) => own.matches("button:enabled, input, textarea, summary"));
  (controlIn(element.nextElementSibling) ?? controlIn(element.previousElementSibling) ?? fallback)?.focus();
  element.remove();
}

/** A text's direction, by its share of Arabic words. dir=auto goes by the first letter, and fails on "Metformin 500 ما أضراره". */
export function direction(text) {
  const words = text.match(/\p{L}+/gu) ?? [];
  const arabic = words.filter((word) => /\p{Script=Arabic}/u.test(word));
  return arabic.length > 0.15 * words.length ? { dir: "rtl", lang: "ar" } : { dir: "ltr" };
}

export function notice(kind, ...content) {
  return h(`.notice.${kind}`, { role: kind === "bad" ? "alert" : "status" }, ...content);
}

/** The server's message with a full stop. It is not capitalised, since it may begin with a path or a name. */
export function sentence(message) {
  return prose(/[.?]`?$/.test(message) ? message : `${message}.`);
}

/** A message with its `commands` set as code. Arabic runs are isolated, so that they do not reorder the words around them. */
export function prose(text) {
  const isolated = (part) => part.split(ARABIC_RUN).map((run, n) => (n % 2 ? h("bdi", run) : run));
  return text.split("`").map((part, n) => (n % 2 ? h("code", part) : isolated(part)));
}
