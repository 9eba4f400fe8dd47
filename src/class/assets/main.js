// Starts a page: finds its key, follows the class, and sends what is clicked.

import { clear, draw, element } from "./draw.js";
import { completeFinders, listenToFinders, showFinders } from "./finder.js";
import { fit, scrollPanes } from "./fit.js";
import { draftOf, fieldsOf, forgetSentDraft, guardEnter, requestOf, saveDraft } from "./forms.js";
import { Link } from "./link.js";
import { recall, remember } from "./memory.js";
import { hideNews, showOutbox, showReachable, showSent, showTrouble } from "./notices.js";
import { Outbox } from "./outbox.js";
import { listenToPresses, whenReleased } from "./press.js";
import { listenToReader } from "./reader.js";
import { Trail } from "./trail.js";
import { listenToWork } from "./work.js";
import { listenToWorkReader } from "./work-reader.js";

const role = document.documentElement.dataset.role ?? "learner";
/** A link carries its secret after the `#`, which no proxy sees. */
const fragment = location.hash.slice(1).replace(/[^0-9a-z]/gi, "");

/** @type {Link | undefined} */
let link;
/** @type {(code: string) => void} */
let onJoined = () => {};

/** The projector page sends the instructor's orders. */
const sender = role === "learner" ? "learner" : "control";
const outbox = new Outbox(sender, {
  change: showOutbox,
  sent(entry, view, wasDelayed) {
    forgetSentDraft(entry);
    if (entry.form === "join") {
      onJoined(String(entry.body.code));
      return;
    }
    if (entry.key === link?.key) link.take(view);
    // A button that works at once needs no notice, because the page changes.
    if (entry.form || wasDelayed) showSent(entry.label);
  },
});

/** @param {string} form its id @returns {boolean} */
const isBeingSent = (form) => outbox.waiting().some((entry) => entry.form === form);

/** @returns {string} */
const sendersKey = () => (role === "projector" ? recall("token") : (link?.key ?? ""));

/**
 * @param {string} key @param {string} [code] a learner's class
 * @returns {Promise<string>} the host's words, once it refuses the key
 */
async function follow(key, code) {
  let isFirst = true;
  /** @param {import("./link.js").View} view @param {() => void} [then] @returns {void} */
  const show = (view, then) =>
    whenReleased(() => {
      // After a reload, the outbox can finish before the first view arrives.
      if (draw(view, key) && !isFirst) showSent("");
      isFirst = false;
      if (role === "projector") fit();
      then?.();
    });
  const trail = code
    ? new Trail(code, key, {
        draw: show,
        open: (stop) => act({ do: "open", stop }, "your move to another step"),
        isOpening: () => outbox.waiting().some((entry) => entry.body.do === "open"),
      })
    : undefined;
  showTrouble("");
  link = new Link(role, key, {
    view: (view) => (trail ? trail.take(view) : show(view)),
    reachable: showReachable,
  });
  const words = await link.follow();
  trail?.close();
  whenReleased(clear);
  return words;
}

/** @param {Record<string, unknown>} body @param {string} label @param {string} [form] its id @returns {void} */
function act(body, label, form) {
  outbox.add({ path: `${sender}/act`, key: sendersKey(), body, label, form });
}

/** @param {Record<string, unknown>} body @param {string} form its id @returns {void} */
function sendForm(body, form) {
  act(body, sender === "learner" ? "your answer" : "the hand counts", form);
}

/** @param {HTMLButtonElement} button @returns {void} */
function press(button) {
  const { send = "{}", sendFirst } = button.dataset;
  // The draft is read from storage, because the form may be in another tab.
  const draft = sendFirst && draftOf(sendersKey(), sendFirst);
  if (draft) sendForm(draft.body, sendFirst);
  const label = button.querySelector(".word, strong") ?? button.firstChild;
  act(JSON.parse(send), `“${label?.textContent?.trim()}”`);
}

/** @param {string} code @returns {string} */
function learnersKey(code) {
  const random = () => crypto.getRandomValues(new Uint32Array(6)).join("-").padEnd(32, "-");
  return recall(`key:${code}`) || remember(`key:${code}`, random());
}

/** @param {string} code @returns {Promise<string>} the code of the class that was joined */
function join(code) {
  const form = /** @type {HTMLFormElement} */ (element("join"));
  /** @type {HTMLInputElement} */ (element("code")).value = code;
  form.hidden = false;
  element(code ? "name" : "code").focus();
  form.onsubmit = (event) => {
    event.preventDefault();
    const { code = "", name } = fieldsOf(form);
    const plain = code.replace(/[^0-9a-z]/gi, "").toUpperCase();
    const body = { code: plain, name };
    outbox.add({ path: "join", key: learnersKey(plain), body, label: "your request to join", form: "join" });
  };
  return new Promise((joined) => {
    onJoined = (code) => {
      form.hidden = true;
      joined(remember("code", code));
    };
  });
}

/** @returns {Promise<void>} */
async function attend() {
  let code = fragment.toUpperCase();
  // The link may be that of an earlier class, so the class that was last joined is tried too.
  for (const known of new Set([code, recall("code")])) {
    if (recall(`key:${known}`) && !isBeingSent("join")) await follow(learnersKey(known), known);
  }
  for (;;) {
    code = await join(code);
    showTrouble(await follow(learnersKey(code), code));
  }
}

document.addEventListener("click", (event) => {
  const button = event.target instanceof Element ? event.target.closest("button") : null;
  // The second click of a double would land on whatever the first one brought up.
  if (!button?.dataset.send || event.detail > 1) return;
  if (!button.dataset.confirm || confirm(button.dataset.confirm)) press(button);
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement) || !form.dataset.send) return;
  event.preventDefault();
  completeFinders(form);
  // What is sent takes the place of a draft from another tab.
  if (link) saveDraft(form, link.key, true);
  sendForm(requestOf(form), form.id);
});

document.addEventListener("input", (event) => {
  const form = event.target instanceof HTMLInputElement ? event.target.form : null;
  if (!form?.dataset.send || !link) return;
  showFinders();
  saveDraft(form, link.key, isBeingSent(form.id));
  showSent("");
});

listenToPresses();
listenToReader();
listenToFinders();
listenToWork(sendersKey);
listenToWorkReader(sendersKey);
document.addEventListener("keydown", guardEnter);

document.addEventListener("keydown", (event) => {
  // A presenter's clicker must still work after a count has been typed.
  const isForField = event.target instanceof HTMLInputElement && !event.key.startsWith("Page");
  if (isForField || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  const button = document.querySelector(`.leads [aria-keyshortcuts~="${CSS.escape(event.key)}" i]`);
  const direction = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  // The arrows turn the projector's page only when they have nothing to scroll.
  if (direction && event.target instanceof Element && event.target.closest(".reader")) return;
  if (direction && scrollPanes(direction)) event.preventDefault();
  else if (button instanceof HTMLElement) {
    button.click();
    event.preventDefault();
  }
});

// A learner's own entries in the history have a state, and a link that has just been pasted has none.
addEventListener("hashchange", () => history.state?.code || location.reload());
element("hide-news").addEventListener("click", hideNews);
element("dismiss").addEventListener("click", () => outbox.dismissRefusals());

outbox.run();
if (role === "learner") {
  // Another tab may have sent an answer, which the events report only on their next beat.
  addEventListener("storage", ({ key }) => key?.includes("outbox:") && link?.refresh());
  document.addEventListener("visibilitychange", () => link?.refresh());
  attend();
} else if (role === "control") {
  // Out of the address bar, in case this screen is the one on the wall.
  history.replaceState(null, "", location.pathname);
  document.body.classList.add("leads");
  follow(fragment ? remember("token", fragment) : recall("token")).then(showTrouble);
} else {
  // Only a browser that has opened the control page can lead from here.
  const offerLead = () => document.body.classList.toggle("leads", Boolean(recall("token")));
  offerLead();
  addEventListener("storage", offerLead);
  addEventListener("resize", fit);
  follow(fragment).then(showTrouble);
}
