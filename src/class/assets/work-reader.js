// Lets the instructor read one learner's files, in a dialog that no redraw of the control page touches.

import { make } from "./editor.js";
import { ask, Postponed, Refused } from "./link.js";

/** @param {string} route @param {string} key @param {string} opener the id of the button @returns {Promise<void>} */
async function read(route, key, opener) {
  const dialog = make("dialog", "work-reader");
  const close = make("button", "close", "Close");
  const body = make("div", "", "Reading the files…");
  dialog.setAttribute("aria-label", "A learner's files");
  dialog.append(close, body);
  dialog.addEventListener("click", (event) => {
    // The button that projects the files closes the dialog too, once the page has seen its click.
    if (event.target instanceof Element && event.target.closest("button")) setTimeout(() => dialog.close());
  });
  // The keys that lead the class must not move it while somebody scrolls these files.
  dialog.addEventListener("keydown", (event) => event.stopPropagation());
  dialog.addEventListener("close", () => {
    dialog.remove();
    document.getElementById(opener)?.focus();
  });
  document.body.append(dialog);
  dialog.showModal();
  try {
    body.innerHTML = (await ask(route, key))?.parts.join("") ?? "";
  } catch (error) {
    const isHosts = error instanceof Refused || error instanceof Postponed;
    body.textContent = isHosts ? error.message : "The host cannot be reached.";
  }
}

/** @param {() => string} key the instructor's @returns {void} */
export function listenToWorkReader(key) {
  document.addEventListener("click", (event) => {
    const button = event.target instanceof Element ? event.target.closest("button") : null;
    if (button?.dataset.read) read(button.dataset.read, key(), button.id);
  });
}
