// Puts a view on the page, and keeps what the reader was doing for as long as the place is the same.

import { showFinders } from "./finder.js";
import { restoreDraft } from "./forms.js";
import { patch } from "./patch.js";
import { restoreReader } from "./reader.js";

/** @type {string[]} */
let drawn = [];
/** @type {string | undefined} */
let place;

/** @param {string} id @returns {HTMLElement} */
export function element(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/** Setting the same words again would have a screen reader repeat them. @param {string} id @param {string} words @returns {void} */
export function say(id, words) {
  if (element(id).textContent !== words) element(id).textContent = words;
}

/** @returns {void} */
export function clear() {
  element("view").replaceChildren();
  drawn = [];
  place = undefined;
}

/**
 * @param {import("./link.js").View} view @param {string} owner whose drafts to restore
 * @returns {boolean} whether the view is of a new place
 */
export function draw(view, owner) {
  const root = element("view");
  const hasMoved = view.place !== place;
  const focused = document.activeElement;
  const folds = hasMoved ? [] : [...root.querySelectorAll("details[open]")];
  view.parts.forEach((html, index) => {
    const part = root.children[index] ?? root.appendChild(document.createElement("div"));
    if (drawn[index] === html) return;
    // A new step starts with its folds shut. The first part has the buttons that lead from step to step.
    if (hasMoved && index > 0) part.replaceChildren();
    patch(part, html);
  });
  for (const form of root.querySelectorAll("form")) restoreDraft(form, owner);
  // What the host has moved to another parent is a new node, and is found by its id.
  for (const fold of folds) if (!fold.isConnected) document.getElementById(fold.id)?.setAttribute("open", "");
  showFinders();
  restoreReader(owner);
  const isStepping = focused?.matches("#earlier:enabled, #later:enabled") && focused.isConnected;
  const heading = hasMoved && !isStepping ? document.getElementById("heading") : null;
  const moved = focused === document.activeElement ? null : document.getElementById(focused?.id ?? "");
  (heading ?? moved)?.focus({ preventScroll: true });
  if (hasMoved) scrollTo(0, 0);
  say("status", view.status);
  drawn = view.parts;
  place = view.place;
  return hasMoved;
}
