// Asking the server, and the one way in which every page shows that this failed.
import { fill, h, notice, refill, sentence } from "./dom.js";

const PAUSE_MS = 150;

/** Send a GET request, or a POST request if there is a body. */
export function request(path, body) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body };
  return fetch(path, body === undefined ? {} : post).catch(() => {
    throw new Error("the server does not answer; start it again");
  });
}

/** Send JSON, and return the reply's JSON. A refusal is thrown as an error with the server's reason and status. */
export async function call(path, body, onwarning) {
  const reply = await request(path, JSON.stringify(body));
  const value = await reply.json().catch(() => {
    throw new Error(`the reply (${reply.status}) is not the server's; see that it is running`);
  });
  if (!reply.ok) throw Object.assign(new Error(value.detail), { status: reply.status });
  if (warningOf(reply)) onwarning?.(warningOf(reply));
  return value;
}

/** What the server warned of while it answered, or "". */
export function warningOf(reply) {
  return decodeURIComponent(reply.headers.get("Cqarank-Warning") ?? "");
}

export function failure(error, retry, errorLabel = "Failed") {
  return notice("bad", h("b", errorLabel), ": ", sentence(error.message), h("button", { onclick: () => retry() }, "Try again"));
}

/** Run `action`, and show its result in `panel`. If it fails, show the error after `errorLabel`, with a button to try again. */
export async function attempt(panel, action, errorLabel) {
  fill(panel);
  try {
    fill(panel, await action());
  } catch (error) {
    fill(panel, failure(error, () => attempt(panel, action, errorLabel), errorLabel));
  }
}

/**
 * Return a function that fills `panel` with draw(await load()). Given an input event, it waits for a pause in the typing.
 * Only one request is sent at a time, and a reply is not drawn if a newer refresh has been asked for.
 */
export function livePanel(panel, load, draw) {
  let [timer, running, latestRequest] = [null, false, 0];
  async function run() {
    if (running) return;
    running = true;
    const started = latestRequest;
    const render = await load().then(
      (value) => () => draw(value),
      (error) => () => failure(error, refresh),
    );
    running = false;
    if (started !== latestRequest) return run();
    clearTimeout(timer);
    panel.ariaBusy = "false";
    refill(panel, render());
  }
  function refresh(cause) {
    latestRequest += 1;
    panel.ariaBusy = "true";
    clearTimeout(timer);
    timer = setTimeout(run, cause?.type === "input" ? PAUSE_MS : 0);
  }
  return refresh;
}
