// A learner's files on the page: a button for each, the editor of the open one, and any conflict with the host.

import { element, say } from "./draw.js";
import { Editor, make } from "./editor.js";
import { recall, remember } from "./memory.js";

export class FileTabs {
  /** Each file keeps its own, and so its cursor and its undo history. @type {Map<string, Editor>} */
  #editors = new Map();
  /** @type {Map<string, HTMLButtonElement>} */
  #tabs = new Map();
  #drafts;
  #name;
  #first;
  #onEdit;
  isLocked = false;

  /**
   * @param {import("./drafts.js").Drafts} drafts @param {string} name where the open file is stored
   * @param {string} first the file that the step is about @param {() => void} onEdit
   */
  constructor(drafts, name, first, onEdit) {
    this.#drafts = drafts;
    this.#name = name;
    this.#first = first;
    this.#onEdit = onEdit;
    this.path = recall(name);
  }

  /** @param {string} path @returns {void} */
  open(path) {
    this.path = remember(this.#name, path);
    this.show();
    this.#tabs.get(path)?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** @returns {void} */
  focus() {
    this.#editors.get(this.path)?.field.focus();
  }

  /** It changes only what differs, so it never takes the cursor. @returns {void} */
  show() {
    const [paths, unsaved] = [this.#drafts.paths(), this.#drafts.unsaved()];
    if (!paths.includes(this.path)) this.path = paths.includes(this.#first) ? this.#first : (paths[0] ?? "");
    for (const [path, tab] of this.#tabs) {
      if (paths.includes(path)) continue;
      tab.remove();
      this.#editors.get(path)?.root.remove();
      this.#tabs.delete(path);
      this.#editors.delete(path);
    }
    for (const path of paths) {
      const tab = this.#tabs.get(path) ?? this.#addTab(path);
      tab.setAttribute("aria-pressed", String(path === this.path));
      tab.classList.toggle("unsaved", unsaved.includes(path));
      tab.setAttribute("aria-label", unsaved.includes(path) ? `${path}, not saved` : path);
    }
    if (this.path && !this.#editors.has(this.path)) this.#addEditor(this.path);
    for (const [path, editor] of this.#editors) {
      editor.root.hidden = path !== this.path;
      editor.field.readOnly = this.isLocked || this.#isReadOnly(path);
      editor.show(this.#drafts.text(path));
    }
    element("read-only").hidden = !this.#isReadOnly(this.path);
    // Where no file can be added, a deleted one could not be written again.
    const isFixed = !document.getElementById("new-file");
    element("delete-file").hidden = isFixed || !this.path || this.#isReadOnly(this.path);
    const conflict = this.#drafts.conflict();
    element("conflict").hidden = !conflict;
    say("conflict-path", conflict ?? "");
    say("conflict-text", this.#drafts.saved.get(conflict ?? "")?.text ?? "(The file has been deleted.)");
  }

  /** @param {string} path @returns {boolean} */
  #isReadOnly(path) {
    return this.#drafts.saved.get(path)?.is_read_only ?? false;
  }

  /** @param {string} path @returns {HTMLButtonElement} */
  #addTab(path) {
    const tab = make("button", "", path);
    tab.type = "button";
    tab.addEventListener("click", () => this.open(path));
    if (path === this.#first) element("file-tabs").prepend(tab);
    else element("file-tabs").append(tab);
    this.#tabs.set(path, tab);
    return tab;
  }

  /** @param {string} path @returns {void} */
  #addEditor(path) {
    const editor = new Editor(path, this.#drafts.text(path), (text) => {
      this.#drafts.edit(path, text);
      this.#onEdit();
    });
    element("editors").append(editor.root);
    this.#editors.set(path, editor);
  }
}
