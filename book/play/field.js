// One question, as a part of a form.

/**
 * These come from `marking.rs`. A prompt, a meaning and a remark are HTML, which planlab has escaped.
 * @typedef {{value: string, label: string, meaning?: string}} Choice
 * @typedef {{when?: (string | null)[][], is_right: boolean, answer: string, remark: string}} Outcome
 * @typedef {{id: string, prompt: string, caption: string, choices: Choice[], stage: string, decided_by: number[], outcomes?: Outcome[]}} Question
 */

const NOT_SURE = { value: "not-sure", label: "not sure" };
const SUMMARY_VERBS = ["add", "change", "destroy"];
const MOST_LISTED_CHOICES = 10;

// biome-ignore lint/correctness/noUnusedVariables: The other scripts use it.
class QuestionField {
  /** @type {HTMLInputElement[]} */
  #numbers = [];
  /** @type {HTMLInputElement[]} */
  #radios = [];

  /**
   * @param {Question} question
   * @param {string} name
   */
  constructor(question, name) {
    this.question = question;
    this.element = Make.element("fieldset", {}, Make.element("legend", { innerHTML: question.prompt }));
    const rows = question.choices.map((choice) => this.#row(choice, name));
    const unsure = this.#row(NOT_SURE, name);
    if (rows.length === 0) {
      this.element.append(this.#counts(unsure));
    } else if (rows.length > MOST_LISTED_CHOICES || question.choices.some((choice) => choice.meaning)) {
      this.element.append(...this.#searched(rows), Make.element("div", { className: "lab-choices" }, unsure));
    } else {
      this.element.append(Make.element("div", { className: "lab-choices" }, ...rows, unsure));
    }
  }

  /** Undefined until the question has a whole answer. */
  read() {
    const numbers = this.#numbers.filter((input) => input.value && input.validity.valid);
    if (numbers.length === SUMMARY_VERBS.length) return numbers.map((input) => input.valueAsNumber).join("/");
    return this.#radios.find((radio) => radio.checked)?.value;
  }

  /** @param {string | undefined} value */
  write(value) {
    for (const radio of this.#radios) radio.checked = radio.value === value;
    const counts = value?.match(/^(\d+)\/(\d+)\/(\d+)$/);
    for (const [index, input] of this.#numbers.entries()) input.value = counts?.[index + 1] ?? "";
  }

  /** @param {string} value */
  label(value) {
    const choice = [...this.question.choices, NOT_SURE].find((choice) => choice.value === value);
    const counts = value.split("/").map((count, index) => `${count} to ${SUMMARY_VERBS[index]}`);
    return choice?.label ?? counts.join(", ");
  }

  /** What to tell someone who has not answered it. */
  request() {
    const what = this.#numbers.length > 0 ? "Give three whole numbers" : "Choose an answer";
    return `${what} for “${this.question.caption}”, or choose “not sure”.`;
  }

  focus() {
    this.element.querySelector("input")?.focus();
  }

  /**
   * @param {Choice} choice
   * @param {string} name
   */
  #row({ value, label, meaning }, name) {
    const radio = Make.element("input", { type: "radio", name, value });
    this.#radios.push(radio);
    const words = Make.element("span", {}, label);
    if (meaning) words.append(" ", Make.element("span", { className: "faint", innerHTML: meaning }));
    return Make.element("label", { className: "lab-choice" }, radio, words);
  }

  /** @param {HTMLElement} unsure */
  #counts(unsure) {
    const labels = SUMMARY_VERBS.map((verb) => {
      const input = Make.element("input", { type: "number", inputMode: "numeric", min: "0", max: "9999" });
      input.oninput = () => {
        this.#radios[0].checked = false;
      };
      this.#numbers.push(input);
      return Make.element("label", { className: "lab-count" }, input, `to ${verb}`);
    });
    this.#radios[0].oninput = () => this.write(NOT_SURE.value);
    return Make.element("div", { className: "lab-choices" }, ...labels, unsure);
  }

  /** @param {HTMLElement[]} rows */
  #searched(rows) {
    let matches = rows;
    const plain = (/** @type {string} */ text) => text.toLowerCase().replaceAll('"', "");
    const narrow = (/** @type {string} */ text) => {
      const words = plain(text).split(/\s+/);
      matches = rows.filter((row) => words.every((word) => plain(row.textContent ?? "").includes(word)));
      // The chosen answer stays in sight, since it is what will be submitted.
      for (const row of rows) row.hidden = !matches.includes(row) && !row.querySelector(":checked");
      return matches.length > 0
        ? `${matches.length} of ${rows.length}`
        : "Nothing matches. Try fewer letters.";
    };
    const choose = () => {
      if (matches.length !== 1)
        return `${matches.length} matches. Choose one from the list, or change the search.`;
      matches[0].click();
      return "Chosen.";
    };
    const list = Make.element("div", { className: "lab-list" }, ...rows);
    return [Make.search("Type part of your answer, and choose it below", narrow, choose), list];
  }
}
