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

/** As `fill`. If the focus was inside, it goes to the control that now has the same data-key, or else to `element`. */
export function refill(element, ...children) {
  const focused = element.contains(document.activeElement) && document.activeElement;
  fill(element, ...children);
  if (!focused || focused.isConnected) return element;
  const twin = [...element.querySelectorAll("[data-key]:not(:disabled)")].find((each) => each.dataset.key === focused.dataset.key);
  if (!twin) element.tabIndex = -1;
  (twin ?? element).focus({ preventScroll: true });
  return element;
}

/** Take an element off the page. The focus goes to a neighbour's first control, or else to `fallback`. */
export function removeFocused(element, fallback) {
  const controlIn = (each) => each && [each, ...each.querySelectorAll("*")].find((own) => own.matches("button:enabled, input, textarea, summary"));
  (controlIn(element.nextElementSibling) ?? controlIn(element.previousElementSibling) ?? fallback)?.focus();
  element.remove();
}

/** The browser's own guess goes by the first letter, and fails on "Metformin 500 ما أضراره". */
export function direction(text) {
  const words = text.match(/\p{L}+/gu) ?? [];
  const arabic = words.filter((word) => /\p{Script=Arabic}/u.test(word));
  return arabic.length > 0.15 * words.length ? { dir: "rtl", lang: "ar" } : { dir: "ltr" };
}

export function notice(kind, ...content) {
  return h(`.notice.${kind}`, { role: kind === "bad" ? "alert" : "status" }, ...content);
}

/** The server's message with a full stop. Its letters stay, since it may begin with a path or a name. */
export function sentence(message) {
  return prose(/[.?]`?$/.test(message) ? message : `${message}.`);
}

/** A message in which `commands` are set as code, and Arabic leaves what is around it in place. */
export function prose(text) {
  const isolated = (part) => part.split(ARABIC_RUN).map((run, n) => (n % 2 ? h("bdi", run) : run));
  return text.split("`").map((part, n) => (n % 2 ? h("code", part) : isolated(part)));
}
