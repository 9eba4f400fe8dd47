// A learner's files as this tab has them: what the host has saved, and what has been typed since.

import { forget, recall, recallAll, remember } from "./memory.js";

/** @typedef {{path: string, text: string, version: string, is_read_only: boolean}} SavedFile */
/**
 * @typedef {object} Draft
 * @property {string} path
 * @property {string} text
 * @property {string | null} base the version that the typing began from, or null for a new file
 * @property {string} [sent] the text of a save whose reply has not come
 */

/** @param {(storage: Storage) => unknown} use @returns {string} */
function inThisTab(use) {
  try {
    return String(use(sessionStorage) ?? "");
  } catch {
    return "";
  }
}

export class Drafts {
  /** @type {Map<string, SavedFile>} */
  saved = new Map();
  /** @type {Map<string, Draft>} */
  #drafts = new Map();
  #name;

  /**
   * A draft is stored twice. The tab's own copy is safe from other tabs, and the browser's outlasts the tab.
   * @param {string} name
   */
  constructor(name) {
    this.#name = name;
    const own = inThisTab((storage) => storage.getItem(name));
    /** @type {Draft[]} */
    const stored = own ? JSON.parse(own) : recallAll(name).map((text) => JSON.parse(text));
    for (const draft of stored) this.#drafts.set(draft.path, draft);
  }

  /** @returns {string[]} */
  paths() {
    return [...new Set([...this.saved.keys(), ...this.#drafts.keys()])];
  }

  /** @param {string} path @returns {string} */
  text(path) {
    return (this.#drafts.get(path) ?? this.saved.get(path))?.text ?? "";
  }

  /** @returns {string[]} */
  unsaved() {
    return [...this.#drafts.keys()];
  }

  /** @returns {string | undefined} a file that changed on the host after the typing began */
  conflict() {
    return [...this.#drafts.values()].find(({ path, base }) => base !== this.#version(path))?.path;
  }

  /** @param {string} path @param {string} text @returns {void} */
  edit(path, text) {
    const draft = { base: this.#version(path), ...this.#drafts.get(path), path, text };
    if (text === this.saved.get(path)?.text && draft.sent === undefined) this.discard(path);
    else this.#store(draft);
  }

  /** The next save then replaces what the host has. @param {string} path @returns {void} */
  insist(path) {
    this.#store({ path, text: this.text(path), base: this.#version(path) });
  }

  /** @param {string} path @returns {void} */
  discard(path) {
    const stored = recall(this.#name + path);
    // Another tab may have stored its own typing since.
    if (stored && JSON.parse(stored).text === this.#drafts.get(path)?.text) forget(this.#name + path);
    this.#drafts.delete(path);
    this.#storeForTab();
  }

  /** @returns {Draft[]} what to send */
  beginSave() {
    const drafts = [...this.#drafts.values()];
    for (const draft of drafts) this.#store({ ...draft, sent: draft.text });
    return drafts.map(({ path, text, base }) => ({ path, text, base }));
  }

  /** @param {SavedFile[]} files as the host has them now @returns {void} */
  take(files) {
    // A textarea has only one kind of line end.
    this.saved = new Map(
      files.map((file) => [file.path, { ...file, text: file.text.replace(/\r\n?/g, "\n") }]),
    );
    for (const { path, text, sent } of [...this.#drafts.values()]) {
      const saved = this.saved.get(path);
      if (saved?.text === text) this.discard(path);
      else if (saved && saved.text === sent) this.insist(path);
    }
  }

  /** @param {string} path @returns {string | null} */
  #version(path) {
    return this.saved.get(path)?.version ?? null;
  }

  /** @param {Draft} draft @returns {void} */
  #store(draft) {
    this.#drafts.set(draft.path, draft);
    remember(this.#name + draft.path, JSON.stringify(draft));
    this.#storeForTab();
  }

  /** @returns {void} */
  #storeForTab() {
    const all = [...this.#drafts.values()];
    inThisTab((storage) =>
      all.length > 0 ? storage.setItem(this.#name, JSON.stringify(all)) : storage.removeItem(this.#name),
    );
  }
}
