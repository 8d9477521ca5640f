import { fill, notice, sentence } from "../shared/dom.js";

const PAUSE_MS = 150;

/** GET, or POST if there is a body. A refusal is thrown with the server's reason and status. */
export async function call(path, body) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const reply = await fetch(path, body && post).catch(() => {
    throw new Error("the server does not answer; start it again");
  });
  const value = await reply.json();
  if (!reply.ok) throw Object.assign(new Error(value.detail), { status: reply.status });
  return value;
}

/**
 * A function that refreshes `panel` with draw(await load()), after a pause in typing.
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
      (error) => () => notice("bad", sentence(error.message)),
    );
    running = false;
    if (started !== turn) return run();
    clearTimeout(timer);
    fill(panel, render());
    panel.ariaBusy = "false";
  }
  return (cause) => {
    turn += 1;
    panel.ariaBusy = "true";
    clearTimeout(timer);
    timer = setTimeout(run, cause instanceof InputEvent ? PAUSE_MS : 0);
  };
}
