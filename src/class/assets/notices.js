// The bar that says whether the host can be reached, and what happened to the things that were sent.

import { element, say } from "./draw.js";

const OFFLINE = "The connection to the host is lost. Trying again…";

/** @type {import("./outbox.js").State} */
let outbox = { waiting: [], refused: [], delay: "" };
let sent = "";
let trouble = "";
let isOffline = false;
/** The words that the person has put away. Other words bring the bar back. */
let putAway = "";

/** @returns {[string, string]} the outbox's state, and the words for it */
function progress() {
  const [next, ...others] = outbox.waiting;
  if (!next) return sent && outbox.refused.length === 0 ? ["sent", `✓ Sent: ${sent}`] : ["", ""];
  const sending = `Sending ${next.label}${others.length > 0 ? ` and ${others.length} more` : ""}…`;
  return outbox.delay
    ? ["delayed", `${sending} Not sent yet. ${outbox.delay} This page keeps trying.`]
    : ["sending", sending];
}

/** @returns {void} */
function show() {
  const [state, words] = progress();
  const problem = trouble || (isOffline && state !== "delayed" ? OFFLINE : "");
  element("outbox").className = state;
  say("outbox", words);
  say("trouble", problem);
  if (putAway !== element("news").textContent) putAway = "";
  element("news").hidden = putAway !== "";
  element("hide-news").hidden = !problem && state !== "delayed";
  element("refused").hidden = outbox.refused.length === 0;
  say(
    "refusals",
    outbox.refused.map((entry) => `✗ Not accepted: ${entry.label}. ${entry.refusal}`).join("\n"),
  );
}

/** @returns {void} */
export function hideNews() {
  putAway = element("news").textContent ?? "";
  show();
}

/** @param {import("./outbox.js").State} state @returns {void} */
export function showOutbox(state) {
  outbox = state;
  if (state.waiting.length > 0) sent = "";
  show();
}

/** @param {string} label of what the host has just taken, or "" once that is old news @returns {void} */
export function showSent(label) {
  sent = label;
  show();
}

/** @param {boolean} is @returns {void} */
export function showReachable(is) {
  isOffline = !is;
  show();
}

/** @param {string} words why the host does not admit this page, or "" @returns {void} */
export function showTrouble(words) {
  trouble = words;
  isOffline = false;
  show();
}
