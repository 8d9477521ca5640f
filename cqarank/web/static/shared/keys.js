// Shortcuts, and double clicks.

/** Whether this is Ctrl, or Command, with that letter. */
export function isShortcut(event, letter) {
  // On an Arabic layout the key gives an Arabic letter, so its place on the keyboard is used.
  const pressed = /^[a-z]$/i.test(event.key) ? event.key : event.code.replace(/^Key/, "");
  return (event.ctrlKey || event.metaKey) && !event.altKey && pressed.toLowerCase() === letter;
}

/**
 * Make a double click on a button one click, unless it has the class "repeats".
 * The first click often moves the page, so the second would land on something else.
 */
export function ignoreSecondClicks() {
  let onButton = false;
  function filter(event) {
    if (event.detail < 2) onButton = Boolean(event.target.closest?.("button:not(.repeats)"));
    else if (onButton) {
      event.preventDefault();
      event.stopPropagation();
    }
  }
  for (const type of ["mousedown", "click"]) addEventListener(type, filter, { capture: true });
}
