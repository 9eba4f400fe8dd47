// The command line of an operate step: its transcript, and the history behind ↑ and ↓.

import { make } from "./editor.js";
import { forget, recall, remember } from "./memory.js";

/** @typedef {{line: string, output: string | null, exit_code: number | null}} Exchange */

export class CommandLine {
  /** @type {Exchange[]} */
  #shown = [];
  /** How many commands back the field is. 0 is the line being typed. */
  #back = 0;
  #typed = "";
  #log;
  #field;

  /**
   * @param {HTMLFormElement} form @param {HTMLElement} log @param {string} name where a half-typed line is stored
   * @param {(line: string) => Promise<boolean>} run says whether the host took the line
   */
  constructor(form, log, name, run) {
    const field = /** @type {HTMLInputElement} */ (form.querySelector("input"));
    this.#log = log;
    this.#field = field;
    field.value = recall(name);
    field.addEventListener("input", () => remember(name, field.value));
    field.addEventListener("keydown", (event) => this.#browse(event));
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      const line = field.value.trim();
      if (!line) return;
      field.value = "";
      this.#back = 0;
      forget(name);
      if (!(await run(line)) && !field.value) field.value = line;
    });
  }

  /** Draws only what is new, so that a screen reader says only that. @param {Exchange[]} transcript @returns {void} */
  show(transcript) {
    let newest;
    for (const [index, exchange] of transcript.entries()) {
      if (JSON.stringify(exchange) === JSON.stringify(this.#shown[index])) continue;
      newest = make("div", "exchange");
      newest.append(make("pre", "strong", exchange.line && `$ ${exchange.line}`));
      newest.append(make("pre", exchange.output === null ? "faint" : "", exchange.output ?? "…"));
      if (exchange.exit_code) newest.append(make("pre", "amber", `(exit code ${exchange.exit_code})`));
      const old = this.#log.children[index];
      if (old) old.replaceWith(newest);
      else this.#log.append(newest);
    }
    while (this.#log.children.length > transcript.length) this.#log.lastElementChild?.remove();
    if (newest) this.#log.scrollTop = this.#log.scrollHeight;
    this.#shown = transcript;
  }

  /** @param {KeyboardEvent} event @returns {void} */
  #browse(event) {
    const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    if (this.#back === 0) this.#typed = this.#field.value;
    const lines = this.#shown.map(({ line }) => line).filter((line, at, all) => line && line !== all[at + 1]);
    this.#back = Math.min(lines.length, Math.max(0, this.#back + step));
    this.#field.value = this.#back === 0 ? this.#typed : lines[lines.length - this.#back];
  }
}
