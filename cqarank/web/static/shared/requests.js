// Asking the server, and the one way in which every page shows that this failed.
import { fill, h, notice, refill, sentence } from "./dom.js";

const PAUSE_MS = 150;

/** GET, or POST if there is a body. */
export function request(path, body) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body };
  return fetch(path, body === undefined ? {} : post).catch(() => {
    throw new Error("the server does not answer; start it again");
  });
}

/** With JSON both ways. A refusal is thrown with the server's reason and status. */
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

export function failure(error, retry, lead = "Failed") {
  return notice("bad", h("b", lead), ": ", sentence(error.message), h("button", { onclick: () => retry() }, "Try again"));
}

/** Do it now, and show in `panel` what it returns, or else its failure. */
export async function attempt(panel, action, lead) {
  fill(panel);
  try {
    fill(panel, await action());
  } catch (error) {
    fill(panel, failure(error, () => attempt(panel, action, lead), lead));
  }
}

/**
 * A function that refreshes `panel` with draw(await load()), after a pause if typing is the cause.
 * One request is out at a time, and a reply that is no longer the latest is not drawn.
 */
export function live(panel, load, draw) {
  let [timer, running, turn] = [null, false, 0];
  async function run() {
    if (running) return;
    running = true;
    const started = turn;
    const render = await load().then(
      (value) => () => draw(value),
      (error) => () => failure(error, refresh),
    );
    running = false;
    if (started !== turn) return run();
    clearTimeout(timer);
    panel.ariaBusy = "false";
    refill(panel, render());
  }
  function refresh(cause) {
    turn += 1;
    panel.ariaBusy = "true";
    clearTimeout(timer);
    timer = setTimeout(run, cause?.type === "input" ? PAUSE_MS : 0);
  }
  return refresh;
}
