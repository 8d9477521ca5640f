// A forum's search box, added with one script tag. It suggests posts as the reader types.
// It stands alone, since a page of another origin loads it. No text is ever read as markup.
(() => {
  const PAUSE_MS = 200;
  /** Without data-min-score, a post must be relevant or score this share of the first post's score. */
  const LEAST_SHARE_OF_BEST = 0.25;
  const [FEWEST_LETTERS, MOST_LETTERS, HEADING_LETTERS] = [2, 500, 160];
  const RIGHT_TO_LEFT = /[\p{Script=Arabic}\p{Script=Hebrew}\p{Script=Thaana}]/u;
  const WORDS = {
    en: {
      label: "Search the forum",
      found: "Suggestions: {count}",
      none: "No post was found.",
      busy: "Too many searches. Please wait a moment.",
      failed: "Search is not available now.",
    },
    ar: {
      label: "ابحث في المنتدى",
      found: "عدد الاقتراحات: {count}",
      none: "لم يُعثر على أي مشاركة.",
      busy: "عمليات بحث كثيرة. يُرجى الانتظار قليلًا.",
      failed: "البحث غير متاح الآن.",
    },
  };
  const STYLE = `
    :host {
      display: block; position: relative; max-width: 42rem;
      --paper: var(--cqarank-background, Canvas);
      --ink: var(--cqarank-text, CanvasText);
      --accent: var(--cqarank-accent, #0b8576);
      --line: color-mix(in srgb, var(--ink) 45%, var(--paper));
    }
    * { box-sizing: border-box; }
    [hidden] { display: none !important; }
    input, .popup, .answer {
      width: 100%; border: 1px solid var(--line); border-radius: 8px;
      background: var(--paper); color: var(--ink);
    }
    /* A phone zooms in on a box whose letters are under 16 pixels. */
    input { min-height: 44px; padding: 8px 14px; font: inherit; font-size: max(16px, 1em); }
    input:focus { outline: 2px solid var(--accent); outline-offset: -1px; }
    .popup {
      position: absolute; z-index: 1000; margin-top: 4px; max-height: min(60vh, 34rem);
      overflow-y: auto; overscroll-behavior: contain; box-shadow: 0 8px 24px #0003;
    }
    [role=option], .message { display: block; min-height: 44px; margin: 0; padding: 10px 14px; }
    [role=option] { color: inherit; text-decoration: none; cursor: pointer; }
    [role=option] + [role=option] { border-top: 1px solid color-mix(in srgb, var(--ink) 12%, transparent); }
    [role=option]:hover, [aria-selected=true] { background: color-mix(in srgb, var(--accent) 12%, transparent); }
    [aria-selected=true] { outline: 2px solid var(--accent); outline-offset: -2px; border-radius: 7px; }
    .heading, .snippet, .whole { display: block; text-align: start; line-height: 1.55; overflow-wrap: anywhere; }
    .heading { font-weight: 600; }
    .snippet, .credit { font-size: 0.875em; color: color-mix(in srgb, var(--ink) 72%, var(--paper)); }
    .snippet { display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 3; overflow: hidden; }
    mark { color: var(--ink); border-radius: 2px; background: color-mix(in srgb, var(--accent) 22%, transparent); }
    .answer { display: grid; gap: 6px; margin-top: 8px; padding: 12px 14px; }
    .whole { white-space: pre-line; }
    [role=status] { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }
  `;

  const script = document.currentScript;
  const settings = script.dataset;
  const language = script.closest("[lang]")?.lang.toLowerCase().split("-")[0];
  const words = { ...(WORDS[language] ?? WORDS.en), ...settings };

  function element(tag, attributes, ...children) {
    const made = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) if (value) made.setAttribute(name, value);
    made.append(...children.filter(Boolean));
    return made;
  }

  /** A text's direction, by its share of right-to-left words. dir=auto goes by the first letter, and fails on "Metformin 500 ما أضراره". */
  function direction(text) {
    const all = text.match(/\p{L}+/gu) ?? [];
    return all.filter((word) => RIGHT_TO_LEFT.test(word)).length > 0.15 * all.length ? "rtl" : "ltr";
  }

  /** A text in its own direction. `matches` are [start, end], in code points. */
  function line(style, text, matches = []) {
    const [letters, made] = [Array.from(text), element("span", { class: style, dir: direction(text) })];
    let done = 0;
    for (const [start, end] of matches.filter(([, end]) => end <= letters.length)) {
      made.append(letters.slice(done, start).join(""), element("mark", {}, letters.slice(start, end).join("")));
      done = end;
    }
    made.append(letters.slice(done).join(""));
    return made;
  }

  /** An address comes from the forum's data, so only http and https are allowed. */
  function webAddress(url) {
    try {
      const { protocol, href } = new URL(url, document.baseURI);
      return url && ["http:", "https:"].includes(protocol) ? href : null;
    } catch {
      return null;
    }
  }

  const host = element("div", { class: "cqarank-box" });
  const input = element("input", {
    type: "text", role: "combobox", "aria-autocomplete": "list", "aria-controls": "posts", "aria-expanded": "false",
    "aria-label": words.label, placeholder: words.label, maxlength: MOST_LETTERS, part: "input",
    autocomplete: "off", autocapitalize: "off", spellcheck: "false", inputmode: "search", enterkeyhint: "search",
  });
  const list = element("div", { id: "posts", role: "listbox", "aria-label": words.label });
  const message = element("p", { class: "message", dir: "auto", "aria-hidden": "true" });
  const popup = element("div", { class: "popup", hidden: true, tabindex: "-1", part: "popup" }, list, message);
  const status = element("div", { role: "status" });
  const answer = element("div", { "aria-live": "polite" });
  let [active, timer, asking] = [-1, null, null];

  function activate(place) {
    active = place;
    [...list.children].forEach((each, n) => each.setAttribute("aria-selected", n === place));
    if (place < 0) return input.removeAttribute("aria-activedescendant");
    input.setAttribute("aria-activedescendant", list.children[place].id);
    list.children[place].scrollIntoView({ block: "nearest" });
  }

  function setOpen(isOpen) {
    popup.hidden = !(isOpen && (list.children.length || message.textContent));
    input.setAttribute("aria-expanded", !popup.hidden && list.children.length > 0);
    activate(-1);
  }

  function show(posts, note = "") {
    list.replaceChildren(...posts.map(option));
    [message.textContent, message.hidden, list.hidden] = [note, !note, !posts.length];
    status.textContent = posts.length ? words.found.replace("{count}", posts.length) : note;
    setOpen(host.shadowRoot.activeElement === input);
  }

  function option(post, place) {
    const letters = Array.from(post.title ?? post.question);
    const heading = letters.slice(0, HEADING_LETTERS).join("") + (letters.length > HEADING_LETTERS ? "…" : "");
    const made = element("a", { id: `post-${place}`, role: "option", tabindex: "-1", href: webAddress(post.url), part: "option" },
      line("heading", heading, post.matches),
      post.snippet && line("snippet", post.snippet.text, post.snippet.matches));
    made.addEventListener("click", (click) => choose(post, click));
    return made;
  }

  /** The page can cancel the event to handle the choice itself. A post with no address is shown below the box. */
  function choose(post, click) {
    const chosen = new CustomEvent("cqarank:choose", { bubbles: true, cancelable: true, detail: { question: input.value, post } });
    dismiss();
    if (!host.dispatchEvent(chosen)) return click.preventDefault();
    if (webAddress(post.url)) return;
    const credit = [post.answer_author, post.answer_licence].filter(Boolean).join(" · ");
    answer.replaceChildren(element("div", { class: "answer", part: "answer" },
      line("heading whole", post.question), line("whole", post.answer), credit && line("credit", credit)));
  }

  function stopAsking() {
    clearTimeout(timer);
    asking?.abort();
  }

  function dismiss() {
    stopAsking();
    setOpen(false);
  }

  async function ask(partial) {
    stopAsking();
    if (Array.from(input.value.trim()).length < FEWEST_LETTERS) return show([]);
    const { signal } = (asking = new AbortController());
    const body = JSON.stringify({
      question: input.value, partial, top: settings.top ?? 5, min_score: settings.minScore || null, where: settings.where?.split(";"),
    });
    try {
      // Sent as plain text, it needs no preflight request.
      const reply = await fetch(new URL("ask", script.src), { method: "POST", body, signal, credentials: "omit", referrerPolicy: "strict-origin" });
      if (reply.status === 429) {
        timer = setTimeout(ask, 1000 * (Number(reply.headers.get("Retry-After")) || 60), partial);
        return show([], words.busy);
      }
      const { candidates, on_topic: onTopic, detail } = await reply.json();
      if (!reply.ok) throw new Error(detail);
      // Where the forum has nothing on the question, a reply still lists the nearest posts.
      const posts = candidates.filter((post) => onTopic || post.relevant || post.matches.length || post.snippet?.matches.length);
      const lowest = settings.minScore ? -Infinity : LEAST_SHARE_OF_BEST * posts[0]?.score;
      show(posts.filter((post) => post.relevant || post.score >= lowest), posts.length ? "" : words.none);
    } catch (error) {
      if (signal.aborted) return;
      console.warn(`cqarank: ${error.message}`);
      show([], words.failed);
    }
  }

  function onInput() {
    if (/\p{L}/u.test(input.value)) input.dir = direction(input.value);
    else input.removeAttribute("dir");
    answer.replaceChildren();
    activate(-1);
    stopAsking();
    timer = setTimeout(ask, PAUSE_MS, true);
  }

  function onKey(event) {
    // The shadow root hides that a key was typed in a text field, so it would set off the forum's shortcuts.
    if (event.key !== "Escape") event.stopPropagation();
    if (event.isComposing) return;
    const count = list.children.length;
    if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      if (popup.hidden) setOpen(true);
      if (count && !event.altKey) activate(event.key === "ArrowDown" ? (active + 1) % count : (active < 1 ? count : active) - 1);
    } else if (event.key === "Enter") {
      if (active < 0) ask(false);
      else list.children[active].click();
    } else if (event.key === "Escape" && !popup.hidden) {
      dismiss();
    } else if (event.key === "Escape" && input.value) {
      input.value = "";
      onInput();
    } else {
      return;
    }
    event.preventDefault();
  }

  function mount() {
    const place = settings.into && document.querySelector(settings.into);
    if (place) place.append(host);
    else if (document.body.contains(script)) script.after(host);
    else document.body.prepend(host);
  }

  input.addEventListener("input", onInput);
  input.addEventListener("keydown", onKey);
  for (const kind of ["keypress", "keyup"]) input.addEventListener(kind, (event) => event.stopPropagation());
  input.addEventListener("focus", () => input.value && !answer.firstChild && ask(true));
  input.addEventListener("blur", dismiss);
  // The box keeps the focus, or the list would close before the click.
  popup.addEventListener("mousedown", (event) => event.preventDefault());

  // The forum's styles stay outside a shadow root, and its security policy allows a constructed sheet.
  const [root, sheet] = [host.attachShadow({ mode: "open" }), new CSSStyleSheet()];
  sheet.replaceSync(STYLE);
  root.adoptedStyleSheets = [sheet];
  root.append(element("div", { role: "search" }, input, popup, status, answer));
  if (document.readyState === "loading") addEventListener("DOMContentLoaded", mount);
  else mount();
})();
