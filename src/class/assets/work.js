// A hands-on step on a learner's page. The class's view holds only its frame, so no redraw touches the editor.

import { CommandLine } from "./command-line.js";
import { Drafts } from "./drafts.js";
import { element, say } from "./draw.js";
import { FileTabs } from "./file-tabs.js";
import { ask, Postponed, Refused } from "./link.js";

/**
 * @typedef {object} WorkView
 * @property {string} run
 * @property {number} revision
 * @property {string} tag
 * @property {string} activity
 * @property {string} status
 * @property {boolean} is_open
 * @property {Record<string, string>} parts HTML, by the id of its place
 * @property {import("./drafts.js").SavedFile[]} [files]
 * @property {import("./command-line.js").Exchange[]} [transcript]
 */

const RETRY_MS = 1000;
/** The buttons that stay at the foot of the task cover this much of it. */
const BUTTONS_PX = 64;
/** Keeps a page within the host's limit on requests. */
const SHORTEST_POLL_MS = 300;

/** @param {number} milliseconds @returns {Promise<void>} */
const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

/** @param {string} path @param {string} key @param {object} [body] @returns {Promise<WorkView | undefined>} */
const askForWork = async (path, key, body) =>
  /** @type {WorkView | undefined} */ (/** @type {unknown} */ (await ask(path, key, body)));

class Work {
  /** @type {WorkView | undefined} */
  #view;
  /** @type {Record<string, string>} */
  #drawn = {};
  /** What this page is sending, in words. */
  #sending = "";
  /** Requests go one at a time, in order. @type {Promise<unknown>} */
  #last = Promise.resolve();
  /** @type {CommandLine | undefined} */
  #commandLine;
  #root;
  #key;
  #route;
  #drafts;
  #tabs;

  /** @param {HTMLElement} root @param {string} key */
  constructor(root, key) {
    const { stop, edit = "" } = root.dataset;
    const name = `${key}:${stop}:`;
    this.#root = root;
    this.#key = key;
    this.#route = `learner/work/${stop}`;
    this.#drafts = new Drafts(`typed:${name}`);
    this.#tabs = new FileTabs(this.#drafts, `file:${name}`, edit, () => this.#show());
    const form = root.querySelector("form");
    if (form)
      this.#commandLine = new CommandLine(form, element("transcript"), `line:${name}`, (line) =>
        this.#run(line),
      );
    root.addEventListener("click", (event) => {
      if (event.target instanceof Element) this.press(event.target.closest("button")?.id ?? "");
    });
    this.#follow();
  }

  /** @param {string} id a button's @returns {void} */
  press(id) {
    if (!this.#view) return;
    const conflict = this.#drafts.conflict() ?? "";
    if (id === "save") this.#inTurn(() => this.#save());
    else if (id === "show-plan") this.#inTurn(() => this.#send("Asking for the plan…", "", { do: "plan" }));
    else if (id === "reset") this.#reset();
    else if (id === "new-file") this.#addFile();
    else if (id === "delete-file") this.#deleteFile();
    else if (id === "editors") this.#tabs.focus();
    else if (id === "keep-mine") {
      this.#drafts.insist(conflict);
      this.press("save");
    } else if (id === "keep-saved") {
      this.#drafts.discard(conflict);
      say("work-refusal", "");
    }
    this.#show();
  }

  /** @param {() => Promise<boolean>} send @returns {Promise<boolean>} */
  #inTurn(send) {
    const sent = this.#last.then(send);
    this.#last = sent;
    return sent;
  }

  /** @returns {Promise<boolean>} */
  #save() {
    return this.#send("Saving…", "/save", { files: this.#drafts.beginSave() });
  }

  /** @param {string} line @returns {Promise<boolean>} */
  #run(line) {
    return this.#inTurn(async () => {
      // The command would otherwise read other files than those on the screen.
      if (this.#drafts.unsaved().length > 0 && !(await this.#save())) return false;
      return this.#send("Sending the command…", "", { do: "run", line });
    });
  }

  /** @returns {void} */
  #reset() {
    if (!confirm("Go back to the start of this step? This undoes all your edits and commands in it.")) return;
    this.#inTurn(async () => {
      const isDone = await this.#send("Resetting…", "", { do: "reset" });
      if (isDone) for (const path of this.#drafts.unsaved()) this.#drafts.discard(path);
      this.#show();
      return isDone;
    });
  }

  /** @returns {void} */
  #addFile() {
    const path = prompt("The name of the new file, such as moved.tf or modules/app/main.tf:")?.trim();
    if (!path) return;
    if (!this.#drafts.paths().includes(path)) this.#drafts.edit(path, "");
    this.#tabs.open(path);
    this.#tabs.focus();
  }

  /** @returns {void} */
  #deleteFile() {
    const { path } = this.#tabs;
    if (!confirm(`Delete ${path}?`)) return;
    this.#inTurn(async () => {
      const base = this.#drafts.saved.get(path)?.version;
      const isDone =
        !base || (await this.#send("Deleting…", "/save", { files: [{ path, text: null, base }] }));
      if (isDone) this.#drafts.discard(path);
      this.#show();
      return isDone;
    });
  }

  /**
   * Tries until the host takes or refuses it. The host knows a repeat by its id.
   * @param {string} words @param {string} ending of the route @param {object} body @returns {Promise<boolean>}
   */
  async #send(words, ending, body) {
    const request = { ...body, request_id: crypto.getRandomValues(new Uint32Array(3)).join("-") };
    let isTaken = false;
    this.#sending = words;
    this.#say("work-refusal", "");
    while (!isTaken) {
      this.#show();
      try {
        this.#take(await askForWork(this.#route + ending, this.#key, request));
        isTaken = true;
      } catch (error) {
        if (error instanceof Refused) {
          this.#say("work-refusal", `Not accepted. ${error.message}`);
          break;
        }
        const why = error instanceof Postponed ? error.message : "The host cannot be reached.";
        this.#sending = `Not sent yet. ${why} This page keeps trying.`;
        this.#show();
        await pause(RETRY_MS);
      }
    }
    this.#sending = "";
    this.#show();
    return isTaken;
  }

  /** The host holds each request until it has news, or for a few seconds. @returns {Promise<void>} */
  async #follow() {
    while (this.#root.isConnected) {
      const soonest = pause(SHORTEST_POLL_MS);
      try {
        // A browser opens few connections to one host, so a tab that is out of sight does not ask.
        if (!document.hidden || !this.#view) {
          this.#take(await askForWork(`${this.#route}?tag=${this.#view?.tag ?? ""}`, this.#key));
        }
      } catch (error) {
        if (error instanceof Refused && !this.#view) this.#say("work-status", error.message);
        await pause(RETRY_MS);
      }
      await soonest;
    }
  }

  /** @param {WorkView | undefined} view @returns {void} */
  #take(view) {
    // A view can be overtaken on its way.
    if (!view || (view.run === this.#view?.run && view.revision < this.#view.revision)) return;
    this.#view = view;
    if (view.files) this.#drafts.take(view.files);
    if (!this.#root.isConnected) return;
    if (view.transcript) this.#commandLine?.show(view.transcript);
    for (const [id, html] of Object.entries(view.parts)) this.#draw(id, html);
    this.#show();
  }

  /** @param {string} id @param {string} html @returns {void} */
  #draw(id, html) {
    const [part, before] = [element(id), this.#drawn[id]];
    if (before === html) return;
    const focused = part.contains(document.activeElement) ? document.activeElement?.id : "";
    // The host has escaped all that people typed, and the page's policy runs no script but these files.
    part.innerHTML = html;
    this.#drawn[id] = html;
    if (focused) (document.getElementById(focused) ?? part).focus({ preventScroll: true });
    // The page itself must not move while somebody types, so only a pane that scrolls does.
    const pane = element("task-pane");
    const isAskedFor = id === "work-plan" || id === "work-help";
    if (before === undefined || !html || id === "work-onward") return;
    if (isAskedFor && !this.#root.querySelector("textarea:focus, input:focus"))
      part.scrollIntoView({ block: "nearest" });
    else if (
      part.offsetTop + part.offsetHeight > pane.scrollTop + pane.clientHeight - BUTTONS_PX ||
      part.offsetTop < pane.scrollTop
    ) {
      pane.scrollTop = Math.min(
        part.offsetTop,
        part.offsetTop + part.offsetHeight - pane.clientHeight + BUTTONS_PX,
      );
    }
  }

  /** @param {string} id @param {string} words @returns {void} */
  #say(id, words) {
    if (this.#root.isConnected) say(id, words);
  }

  /** @returns {void} */
  #show() {
    const view = this.#view;
    if (!view || !this.#root.isConnected) return;
    this.#tabs.isLocked = !view.is_open;
    this.#tabs.show();
    const isUnsaved = this.#drafts.unsaved().length > 0;
    const unsaved = "Not saved yet. Save to check your work.";
    say("work-status", this.#sending || (isUnsaved && view.activity === "idle" ? unsaved : view.status));
    this.#root.dataset.activity = this.#sending ? "sending" : view.activity;
  }
}

/** The lessons name these keys. @type {Record<string, string>} */
const KEYS = { p: "show-plan", r: "reset", e: "editors" };

/** @param {() => string} key the learner's @returns {void} */
export function listenToWork(key) {
  /** @type {Work | undefined} */
  let work;
  /** @type {HTMLElement | null} */
  let frame = null;
  new MutationObserver(() => {
    const found = document.getElementById("work");
    if (found === frame) return;
    frame = found;
    work = found ? new Work(found, key()) : undefined;
  }).observe(element("view"), { childList: true, subtree: true });

  document.addEventListener("keydown", (event) => {
    if (!work || event.altKey || event.repeat) return;
    const letter = event.key?.toLowerCase();
    if (event.ctrlKey || event.metaKey) {
      if (letter !== "s") return;
      work.press("save");
    } else if (event.target instanceof Element && event.target.matches("input, textarea")) return;
    else if (KEYS[letter]) work.press(KEYS[letter]);
    else if (letter === "h") document.getElementById("hint")?.click();
    else if (letter === "s") document.getElementById("command")?.focus();
    else return;
    event.preventDefault();
  });
}
