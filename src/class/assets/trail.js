// Gives each step that a learner sees an entry in the browser's history, and shows the step that Back or Forward leads to.
// At their own pace, going to a step opens it. Otherwise the tab only looks at it, and the host's journal knows nothing.

import { ask } from "./link.js";

/** @typedef {import("./link.js").View} View */
/** @typedef {{code: string, spot: string, isPast: boolean}} Entry */

const RETRY_MS = 1500;

/** What the host says of the page that is drawn. @returns {DOMStringMap} */
const shown = () => /** @type {HTMLElement | null} */ (document.querySelector("[data-spot]"))?.dataset ?? {};

export class Trail {
  /** The spot that this tab looks back at, if it does. @type {string | undefined} */
  #wanted;
  /** The spot that was last drawn. @type {string | undefined} */
  #drawn;
  /** The present as it was last drawn, so that the way back needs no connection. @type {View | undefined} */
  #present;
  /** @type {string | undefined} */
  #presentSpot;
  /** Counts the looks, so that a slow reply does not cover a later one. */
  #turn = 0;
  #listeners = new AbortController();
  #code;
  #key;
  #on;

  /**
   * @param {string} code @param {string} key
   * @param {{
   *   draw: (view: View, then: () => void) => void,
   *   open: (stop: number | null) => void,
   *   isOpening: () => boolean,
   * }} on
   */
  constructor(code, key, on) {
    this.#code = code;
    this.#key = key;
    this.#on = on;
    if (this.#entry()?.isPast) this.#wanted = this.#entry()?.spot;
    const { signal } = this.#listeners;
    addEventListener("popstate", () => this.#onTravel(), { signal });
    addEventListener("click", (event) => this.#onClick(event), { signal });
    history.scrollRestoration = "manual";
  }

  /** @returns {void} */
  close() {
    this.#listeners.abort();
    this.#turn++;
  }

  /** Takes each view of the present. @param {View} view @returns {void} */
  take(view) {
    if (view.place !== this.#present?.place) this.#presentSpot = undefined;
    this.#present = view;
    this.#show();
  }

  /** @returns {Entry | undefined} */
  #entry() {
    return history.state?.code === this.#code ? history.state : undefined;
  }

  /** @returns {Promise<void>} */
  async #show() {
    const turn = ++this.#turn;
    if (this.#wanted === this.#presentSpot) this.#wanted = undefined;
    const view =
      this.#wanted === undefined
        ? this.#present
        : await ask(`learner/view?at=${this.#wanted}`, this.#key).catch(() => undefined);
    if (turn !== this.#turn) return;
    if (view) this.#on.draw(view, () => turn === this.#turn && this.#note(view));
    else setTimeout(() => turn === this.#turn && this.#show(), RETRY_MS);
  }

  /** @param {View} view the one that has just been drawn @returns {void} */
  #note(view) {
    const { spot, past } = shown();
    if (spot === undefined) return;
    const [entry, isPast] = [this.#entry(), past !== undefined];
    // The host gave the present in place of a step that cannot be looked at, or the class has come to that step.
    const isRedirected = this.#wanted !== undefined && !isPast;
    if (!isPast) this.#wanted = undefined;
    if (!isPast && view.place === this.#present?.place) this.#presentSpot = spot;
    // These are the steps on the way to the one that Back or Forward asked for.
    if (this.#drawn !== undefined && this.#on.isOpening()) return;
    const isNew = this.#drawn !== undefined && spot !== this.#drawn && spot !== entry?.spot && !isRedirected;
    this.#drawn = spot;
    // The address names this class, whichever link led here, so that a reload finds it.
    const [state, address] = [{ code: this.#code, spot, isPast }, `#${this.#code}`];
    if (isNew) history.pushState(state, "", address);
    else if (!entry || entry.spot !== spot || entry.isPast !== isPast || location.hash !== address) {
      history.replaceState(state, "", address);
    }
  }

  /** @returns {void} */
  #onTravel() {
    const spot = this.#entry()?.spot;
    if (spot === undefined) return;
    if (shown().opens !== undefined) this.#on.open(/^\d+$/.test(spot) ? Number(spot) : null);
    else {
      this.#wanted = spot;
      this.#show();
    }
  }

  /** @param {MouseEvent} event @returns {void} */
  #onClick({ target }) {
    const button = target instanceof Element ? target.closest("button") : null;
    if (!button?.dataset.look) return;
    this.#wanted = button.id === "present" ? undefined : button.dataset.look;
    // The entry is made at once, so that the host's reply finds it whether it is the past or the present.
    history.pushState({ code: this.#code, spot: button.dataset.look, isPast: button.id !== "present" }, "");
    this.#show();
  }
}
