// Cuts a pane that is too long into screens, between its lines and never through one.

/** @typedef {{top: number, bottom: number}} Extent */

/** Each line of text and each small box, measured from the top of the pane's content. @param {HTMLElement} pane @returns {Extent[]} */
function lines(pane) {
  const origin = pane.getBoundingClientRect().top - pane.scrollTop;
  const boxes = [...pane.querySelectorAll(".listing > div, .change, .offered li, tr")].map((box) =>
    box.getBoundingClientRect(),
  );
  const whole = boxes.filter((box) => box.height < pane.clientHeight / 3);
  const [walker, range] = [document.createTreeWalker(pane, NodeFilter.SHOW_TEXT), document.createRange()];
  while (walker.nextNode()) {
    range.selectNodeContents(walker.currentNode);
    whole.push(...range.getClientRects());
  }
  return whole.map((box) => ({ top: box.top - origin, bottom: box.bottom - origin }));
}

/** @param {Extent[]} all @param {number} at @param {"top" | "bottom"} side @returns {number} the nearest gap on that side */
function gapNear(all, at, side) {
  // Lines can overlap, so the search must not go on for ever.
  let gap = at;
  for (let tries = 0; tries < 4; tries += 1) {
    const cut = all.find((line) => line.top < gap - 1 && line.bottom > gap + 1);
    if (cut) gap = cut[side];
  }
  return gap;
}

/** @param {Extent[]} all @returns {number} */
const endOf = (all) => all.reduce((end, line) => Math.max(end, line.bottom), 0);

/** @param {HTMLElement} pane @returns {boolean} */
export const hasMoreBelow = (pane) => endOf(lines(pane)) > pane.scrollTop + pane.clientHeight + 2;

/** Where each screen starts. The last one is full, so it repeats some lines. @param {HTMLElement} pane @returns {number[]} */
export function screenTops(pane) {
  const [all, height] = [lines(pane), pane.clientHeight];
  const last = gapNear(all, endOf(all) - height, "bottom");
  const tops = [0];
  for (let top = 0; top + height + 2 < endOf(all) && height > 0; ) {
    top = Math.min(last, Math.max(gapNear(all, top + height, "top"), top + height / 2));
    tops.push(top);
  }
  return tops;
}

/** Hides the part of a line that the pane's lower edge would cut. @param {HTMLElement} pane @returns {number} where the text now ends, in the window */
export function clipToWholeLines(pane) {
  const bottom = pane.scrollTop + pane.clientHeight;
  const hidden = bottom - gapNear(lines(pane), bottom, "top");
  pane.style.clipPath = `inset(0 0 ${hidden}px)`;
  return pane.getBoundingClientRect().bottom - hidden;
}
