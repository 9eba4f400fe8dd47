// Holds a redraw back while something is pressed, so that the click lands on what the person saw.

/** A release can go unheard, and the page must not stop for that. */
const LONGEST_MS = 5000;
/** On a touch screen, the click comes a little after the release. */
const CLICK_MS = 120;

let isPressed = false;
let timer = 0;
/** @type {(() => void) | undefined} */
let held;

/** @param {number} milliseconds @returns {void} */
function releaseIn(milliseconds) {
  clearTimeout(timer);
  timer = setTimeout(() => {
    const redraw = held;
    [isPressed, held] = [false, undefined];
    redraw?.();
  }, milliseconds);
}

/** @returns {void} */
function hold() {
  isPressed = true;
  releaseIn(LONGEST_MS);
}

/** Of those that wait, only the last is run. @param {() => void} redraw @returns {void} */
export function whenReleased(redraw) {
  if (isPressed) held = redraw;
  else redraw();
}

/** @returns {void} */
export function listenToPresses() {
  addEventListener("pointerdown", ({ button }) => button === 0 && hold(), true);
  // The space bar, too, clicks only when it is let go.
  addEventListener(
    "keydown",
    ({ key, target, repeat }) => {
      const isButton = target instanceof Element && target.matches("button, summary, [type=radio]");
      if (key === " " && isButton && !repeat) hold();
    },
    true,
  );
  addEventListener("keyup", ({ key }) => key === " " && releaseIn(0), true);
  addEventListener("pointerup", () => releaseIn(CLICK_MS), true);
  for (const type of ["click", "pointercancel"]) addEventListener(type, () => releaseIn(0), true);
}
