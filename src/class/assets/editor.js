// An editor for one file: a textarea with clear text, over a copy that has the tones, beside the line numbers.

import { tokens } from "./highlight.js";

const INDENT = "  ";

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {string} className @param {string} [text] @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

export class Editor {
  root = make("div", "editor");
  field = make("textarea", "editor-field");
  #numbers = make("pre", "editor-numbers");
  #toned = make("pre", "editor-tones");
  /** After Escape, Tab moves the focus as it does everywhere else. */
  #isLeaving = false;
  #path;

  /** @param {string} path @param {string} text @param {(text: string) => void} onEdit */
  constructor(path, text, onEdit) {
    this.#path = path;
    const { field } = this;
    const attributes = {
      "aria-label": path,
      "aria-describedby": "editor-keys",
      wrap: "off",
      spellcheck: "false",
      autocapitalize: "off",
      autocomplete: "off",
      autocorrect: "off",
    };
    for (const [name, value] of Object.entries(attributes)) field.setAttribute(name, value);
    const under = make("div", "editor-under");
    const gutter = make("div", "editor-gutter");
    for (const part of [under, gutter]) part.setAttribute("aria-hidden", "true");
    under.append(this.#toned);
    gutter.append(this.#numbers);
    this.root.translate = false;
    this.root.append(gutter, under, field);
    field.addEventListener("input", () => {
      this.#paint();
      onEdit(field.value);
    });
    field.addEventListener("scroll", () => this.#follow());
    field.addEventListener("keydown", (event) => this.#press(event));
    field.addEventListener("blur", () => {
      this.#isLeaving = false;
    });
    field.value = text;
    field.setSelectionRange(0, 0);
    this.#paint();
  }

  /** The same text changes nothing, and other text keeps the cursor's place. @param {string} text @returns {void} */
  show(text) {
    const { value, selectionStart, selectionEnd, scrollTop } = this.field;
    if (value === text) return;
    this.field.value = text;
    this.field.setSelectionRange(selectionStart, selectionEnd);
    this.field.scrollTop = scrollTop;
    this.#paint();
  }

  /** @returns {void} */
  #paint() {
    const text = this.field.value;
    const pieces = document.createDocumentFragment();
    for (const [piece, tone] of tokens(this.#path, text))
      pieces.append(tone ? make("span", tone, piece) : piece);
    this.#toned.replaceChildren(pieces);
    this.#numbers.textContent = text
      .split("\n")
      .map((_, index) => index + 1)
      .join("\n");
    this.#follow();
  }

  /** @returns {void} */
  #follow() {
    const { scrollLeft, scrollTop } = this.field;
    this.#toned.style.transform = `translate(${-scrollLeft}px, ${-scrollTop}px)`;
    this.#numbers.style.transform = `translateY(${-scrollTop}px)`;
  }

  /** @param {KeyboardEvent} event @returns {void} */
  #press(event) {
    if (event.key === "Shift") return;
    const wasLeaving = this.#isLeaving;
    this.#isLeaving = event.key === "Escape";
    if (this.field.readOnly || event.isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
    const { value, selectionStart: start, selectionEnd: end } = this.field;
    const lineStart = start === 0 ? 0 : value.lastIndexOf("\n", start - 1) + 1;
    const before = value.slice(lineStart, start);
    if (event.key === "Tab" && !wasLeaving) {
      if (start === end && !event.shiftKey) this.#insert(INDENT);
      else this.#indentLines(lineStart, event.shiftKey);
    } else if (event.key === "Enter") {
      this.#insert(`\n${/^[ \t]*/.exec(before)?.[0]}${/[{[(]\s*$/.test(before) ? INDENT : ""}`);
    } else if (event.key === "}" && start === end && /^ {2,}$/.test(before)) {
      this.field.setSelectionRange(start - INDENT.length, end);
      return;
    } else return;
    event.preventDefault();
  }

  /** @param {number} from the start of the first selected line @param {boolean} isOutward @returns {void} */
  #indentLines(from, isOutward) {
    const { value, selectionStart: start, selectionEnd: end } = this.field;
    const to = `${value}\n`.indexOf("\n", Math.max(start, end - 1));
    const lines = value.slice(from, to);
    const moved = isOutward ? lines.replace(/^(?: {1,2}|\t)/gm, "") : lines.replace(/^(?=.)/gm, INDENT);
    if (moved === lines) return;
    this.field.setSelectionRange(from, to);
    this.#insert(moved);
    const cursor = Math.max(from, start + moved.length - lines.length);
    if (start === end) this.field.setSelectionRange(cursor, cursor);
    else this.field.setSelectionRange(from, from + moved.length);
  }

  /** @param {string} text @returns {void} */
  #insert(text) {
    // Only this old command keeps the browser's undo history.
    if (document.execCommand("insertText", false, text)) return;
    this.field.setRangeText(text, this.field.selectionStart, this.field.selectionEnd, "end");
    this.field.dispatchEvent(new Event("input"));
  }
}
