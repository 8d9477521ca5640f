// Modal dialogs.
import { fill, h, notice, sentence } from "./dom.js";

/**
 * Show a dialog whose button runs act(). Resolves to true once that succeeds, or to false if the user cancels.
 * A failure is shown in the dialog, so that what was typed can be mended.
 */
export function ask(title, content, verb, act = () => {}) {
  const [status, confirm] = [h(".status"), h("button.primary", verb)];
  let busy = false;
  return new Promise((resolve) => {
    function close(done) {
      if (busy) return;
      dialog.close();
      dialog.remove();
      resolve(done);
    }
    async function onsubmit(event) {
      event.preventDefault();
      if (busy) return;
      busy = dialog.ariaBusy = true;
      const error = await Promise.resolve().then(act).then(() => null, (thrown) => thrown);
      busy = dialog.ariaBusy = false;
      if (error) fill(status, notice("bad", sentence(error.message)));
      else close(true);
    }
    function oncancel(event) {
      event.preventDefault();
      close(false);
    }
    const dialog = h("dialog.card", { "aria-label": title, oncancel },
      h("form.stack", { onsubmit }, h("h2", title), content, status,
        h(".row", confirm, h("button", { type: "button", onclick: oncancel }, "Cancel"))));
    document.body.append(dialog);
    dialog.showModal();
    dialog.querySelector("input")?.select();
  });
}

/** A dialog that asks for a name, and passes it to act(). `about` is shown under the box. */
export function askName(title, { value = "", about }, verb, act) {
  const box = h("input", { value, dir: "auto", spellcheck: "false", required: true });
  return ask(title, [h("label", "Name", box), about && h("p.faint", about)], verb, () => act(box.value.trim()));
}
