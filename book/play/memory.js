// What the browser keeps of a reader's answers. The book's scripts are not modules, which a page opened from a file cannot load.

/**
 * @typedef {Record<string, string>} Given The answers, by question id.
 * @typedef {{given: Given, stage: "choosing" | "follow-up" | "marked", first?: Given}} Attempt
 * @typedef {{lab: string, step: string, title: string}} Place
 */

// biome-ignore lint/correctness/noUnusedVariables: The other scripts use it.
class BookMemory {
  #key = "planlab-book";
  /** @type {{steps: Record<string, unknown>, place?: unknown}} */
  #kept = { steps: {} };
  /** While this is false, answers last only until the reader leaves the page. */
  isLasting = true;

  constructor() {
    this.#read();
  }

  /**
   * @param {string} step
   * @returns {Attempt}
   */
  attempt(step) {
    const { given, stage, first } = Object(this.#kept.steps[step]);
    const texts = (/** @type {unknown} */ answers) =>
      Object.fromEntries(Object.entries(Object(answers)).filter(([, value]) => typeof value === "string"));
    return {
      given: texts(given),
      stage: stage === "follow-up" || stage === "marked" ? stage : "choosing",
      first: first ? texts(first) : undefined,
    };
  }

  /** @returns {Place | undefined} */
  place() {
    const { lab, step, title } = Object(this.#kept.place);
    return [lab, step, title].every((part) => typeof part === "string") ? { lab, step, title } : undefined;
  }

  /**
   * @param {string} step
   * @param {Attempt | undefined} attempt
   */
  keepAttempt(step, attempt) {
    this.#change(() => Object.assign(this.#kept.steps, { [step]: attempt }));
  }

  /** @param {Place} place */
  keepPlace(place) {
    this.#change(() => Object.assign(this.#kept, { place }));
  }

  clear() {
    this.#change(() => {
      this.#kept = { steps: {} };
    });
  }

  #read() {
    try {
      const text = localStorage.getItem(this.#key);
      const { steps, place } = Object(JSON.parse(text ?? "{}"));
      this.#kept = { steps: { ...Object(steps) }, place };
    } catch (error) {
      // Text that is not JSON is written over at the next answer.
      this.isLasting = error instanceof SyntaxError;
    }
  }

  /** @param {() => void} edit */
  #change(edit) {
    // Another tab may have written since this one read.
    if (this.isLasting) this.#read();
    edit();
    try {
      localStorage.setItem(this.#key, JSON.stringify(this.#kept));
    } catch {
      this.isLasting = false;
    }
  }
}
