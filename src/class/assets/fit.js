// Gives the projector's columns their widths and the largest type that fits. What is still too long is shown a screen at a time.

import { clipToWholeLines, hasMoreBelow, screenTops } from "./screens.js";

/** In pixels of a 1280×720 screen. A room cannot read less than the last. */
const SIZES = [32, 29, 26, 24, 22, 21, 20];
const COMFORTABLE = 24;
/** The host cuts a long plan into pages for this size, and type that grew on a short page would distract. */
const LARGEST_ON_A_PAGE = 22;
/** One column's type is at most this much larger than the other's. */
const LARGEST_DIFFERENCE = 6;
/** The first column's share of the width, in hundredths. The usual one comes first. */
const SHARES = [58, 66, 50, 42, 34];

/** What was last fitted, and the control page's count of moves at that time. */
let fitted = { stage: "", moves: 0 };

/** @param {string} selector @param {ParentNode} [root] @returns {HTMLElement[]} */
const all = (selector, root = document) =>
  [...root.querySelectorAll(selector)].filter((found) => found instanceof HTMLElement);

const PANES = '[data-role="projector"] .pane';

/** @param {HTMLElement} column @returns {number} the height of what is out of view */
const excess = (column) =>
  all(".pane", column).reduce((sum, pane) => sum + Math.max(0, pane.scrollHeight - pane.clientHeight - 1), 0);

/** Code and votes are read by their lines. @param {HTMLElement} column @param {number} size @returns {boolean} */
function wrapsMuch(column, size) {
  const rows = all(".listing > div, .spread th", column);
  const twoLines = rows[0] ? 2 * Number.parseFloat(getComputedStyle(rows[0]).fontSize) : 0;
  const wrapped = rows.filter((row) => row.clientHeight > twoLines);
  return wrapped.length > (size > COMFORTABLE ? 0 : Math.max(2, rows.length / 4));
}

/** @param {HTMLElement} column @param {number} largest @returns {number} the size that it got */
function fitColumn(column, largest) {
  const limit = column.querySelector(".page") ? LARGEST_ON_A_PAGE : largest;
  const fitting = SIZES.filter((size) => size <= limit).find((size) => {
    column.style.fontSize = `calc(${size} * var(--dot))`;
    return excess(column) === 0 && !wrapsMuch(column, size);
  });
  return fitting ?? Math.min(...SIZES);
}

/** @param {HTMLElement[]} columns @param {number} share @returns {number} how well they read: higher is better */
function divide(columns, share) {
  columns.forEach((column, index) => {
    column.style.flexGrow = String(index === 0 ? share : 100 - share);
  });
  const smallest = Math.min(...columns.map((column) => fitColumn(column, Number.POSITIVE_INFINITY)));
  for (const column of columns) fitColumn(column, smallest + LARGEST_DIFFERENCE);
  const hidden = columns.reduce((sum, column) => sum + excess(column), 0);
  // A question that is cut is worse than any length of plan.
  const hiddenQuestion = all(".pinned").reduce((sum, card) => sum + excess(card), 0);
  if (hidden > 0) return -hidden - 100 * hiddenQuestion;
  const wrapping = columns.filter((column) => wrapsMuch(column, COMFORTABLE)).length;
  return Math.min(smallest, COMFORTABLE) - wrapping;
}

/** @param {HTMLElement[]} columns @returns {void} */
function arrange(columns) {
  let best = { share: 0, score: Number.NEGATIVE_INFINITY };
  for (const share of columns.length > 1 ? SHARES : [100]) {
    const score = divide(columns, share);
    if (score === COMFORTABLE) return;
    if (score > best.score) best = { share, score };
  }
  divide(columns, best.share);
}

/** The lines that say how a command ended. Those of earlier steps are faint. @param {HTMLElement} pane @returns {HTMLElement[]} */
const outcomes = (pane) =>
  all(".listing > div", pane).filter(
    (row) =>
      /^[\s│]*(Plan: \d|No changes\.|Error: )/.test(row.textContent ?? "") && !row.querySelector(".faint"),
  );

/** Says which screen this is, and repeats the next `Plan:` line or error while it is on another. @param {HTMLElement} pane @returns {void} */
function showEdge(pane) {
  const [sign, copies] = [".more", ".outcome"].map((part) => pane.nextElementSibling?.querySelector(part));
  if (!sign || !copies) return;
  const tops = screenTops(pane);
  const screen = hasMoreBelow(pane) ? tops.filter((top) => top <= pane.scrollTop + 1).length : tops.length;
  sign.textContent = `${hasMoreBelow(pane) ? "↓ More below" : "↑ More above"} · ${screen} of ${tops.length}`;
  const [top, bottom] = [pane.getBoundingClientRect().top - 1, clipToWholeLines(pane) + 1];
  const rows = outcomes(pane);
  const plans = rows.filter((row) => !row.textContent?.includes("Error: "));
  const wanted = plans.length > 0 ? plans : rows;
  const shown = wanted.find((row) => row.getBoundingClientRect().top >= top) ?? wanted.at(-1);
  const box = shown?.getBoundingClientRect();
  const isInView = box !== undefined && box.top >= top && box.bottom <= bottom;
  rows.forEach((row, index) => {
    copies.children[index]?.classList.toggle("shown", row === shown && !isInView);
  });
}

/** @param {HTMLElement} pane @returns {void} */
function addEdge(pane) {
  const [sign, copies] = [document.createElement("p"), document.createElement("div")];
  sign.className = "more";
  sign.textContent = "↓";
  copies.className = "outcome";
  copies.ariaHidden = "true";
  copies.append(...outcomes(pane).map((row) => row.cloneNode(true)));
  pane.parentElement?.querySelector(":scope > .edge")?.replaceChildren(copies, sign);
  pane.classList.add("scrolls");
  pane.onscroll = () => showEdge(pane);
}

/** @returns {void} */
function layOut() {
  for (const edge of all(".edge")) edge.replaceChildren();
  for (const pane of all(PANES)) {
    pane.classList.remove("scrolls");
    pane.style.clipPath = "";
    pane.scrollTop = 0;
  }
  arrange(all(".column"));
  // An edge takes room, which can make the pane beside it too long as well.
  for (const pane of [...all(PANES), ...all(PANES)]) {
    if (pane.scrollHeight > pane.clientHeight + 1) addEdge(pane);
  }
  for (const pane of all(".pane.scrolls")) showEdge(pane);
}

/** Call it after each drawing. It also makes the moves that the control page has asked for. @returns {void} */
export function fit() {
  const stage = `${innerWidth} ${innerHeight} ${document.body.className} ${all(PANES).map((pane) => pane.textContent)}`;
  const moves = Number(all("[data-scroll]")[0]?.dataset.scroll ?? 0);
  const isNew = stage !== fitted.stage || all(".column").some((column) => !column.style.fontSize);
  if (isNew) layOut();
  const due = moves - (isNew ? 0 : fitted.moves);
  for (let made = 0; made < Math.abs(due); made += 1) if (!scrollPanes(Math.sign(due))) break;
  fitted = { stage, moves };
}

/**
 * Moves by one screen. A pane is read to its end before the next one moves.
 * @param {number} direction 1 for down, and -1 for up @returns {boolean} whether there was further to go
 */
export function scrollPanes(direction) {
  const panes = all(`${PANES}.scrolls`);
  const pane = direction > 0 ? panes.find(hasMoreBelow) : panes.filter((pane) => pane.scrollTop > 1).at(-1);
  if (!pane) return false;
  const further = screenTops(pane).filter((top) => (top - pane.scrollTop) * direction > 1);
  pane.scrollTop = further.at(direction > 0 ? 0 : -1) ?? direction * pane.scrollHeight;
  showEdge(pane);
  return true;
}
