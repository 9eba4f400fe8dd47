// Plays one prediction or review. It grades nothing: it looks up what planlab said of the same answers.

// biome-ignore lint/correctness/noUnusedVariables: The other scripts use it.
class PlayedStep {
  #form = Make.element("form", { className: "lab-form", noValidate: true });
  #result = Make.element("div", { className: "lab-result", tabIndex: -1 });
  #marks = Make.element("div", {});
  #problem = Make.element("p", { className: "bad" });
  #followUp = Make.element("p", { className: "lab-notice", tabIndex: -1 });
  #key;
  #memory;
  #onChange;
  #fields;
  #note;
  /** @type {Attempt} */
  #attempt;

  /**
   * @param {Element} body
   * @param {string} key The lab's id and the step's name.
   * @param {BookMemory} memory
   * @param {() => void} onChange
   */
  constructor(body, key, memory, onChange) {
    /** @type {{questions: Question[], note: string | null}} */
    const { questions, note } = JSON.parse(body.querySelector("script")?.textContent ?? "");
    this.#key = key;
    this.#memory = memory;
    this.#onChange = onChange;
    this.#note = note;
    this.#fields = questions.map((question, at) => new QuestionField(question, `${key.split("/")[1]}-${at}`));
    this.#attempt = memory.attempt(key);

    this.#followUp.append("What you submitted is final. Now there is a follow-up question.");
    this.#problem.setAttribute("role", "alert");
    const elements = (/** @type {boolean} */ areLater) =>
      this.#fields.filter((field) => this.#isLater(field) === areLater).map((field) => field.element);
    const submit = Make.element("button", { type: "submit", className: "lab-button lab-main" }, "Submit");
    this.#form.append(...elements(false), this.#followUp, ...elements(true), this.#problem, submit);
    this.#form.oninput = () => this.#choose();
    this.#form.onsubmit = (event) => {
      event.preventDefault();
      this.#submit();
    };
    const again = Make.button("Try this step again", () => this.#tryAgain(), "lab-again");
    this.#result.append(this.#marks, ...body.querySelectorAll(".lab-reveal"), again);
    body.querySelector(".lab-questions")?.replaceWith(this.#form);
    body.querySelector(".lab-answer")?.replaceWith(this.#result);
    this.#restore();
  }

  isAnswered() {
    return this.#attempt.first !== undefined;
  }

  /** Of the first try, as in planlab. */
  score() {
    const marks = this.#attempt.first ? this.#lookUp(this.#attempt.first) : [];
    return { right: marks.filter(({ outcome }) => outcome.is_right).length, total: marks.length };
  }

  forget() {
    this.#attempt = { given: {}, stage: "choosing" };
    this.#memory.keepAttempt(this.#key, undefined);
    this.#restore();
  }

  /** Stored answers may be from an earlier edition of the book, so they count only if they fit the form. */
  #restore() {
    const fits = (/** @type {Given} */ given, /** @type {string} */ stage) => {
      for (const field of this.#fields) field.write(given[field.question.id]);
      return this.#asked(given, stage).every((field) => field.read());
    };
    const attempt = this.#attempt;
    if (attempt.first && !fits(attempt.first, "marked")) attempt.first = undefined;
    if (!fits(attempt.given, attempt.stage === "marked" ? "marked" : "choosing")) attempt.stage = "choosing";
    if (attempt.stage === "marked") attempt.first ??= attempt.given;
    this.#draw();
  }

  /** @param {QuestionField} field */
  #isLater(field) {
    return field.question.stage === "follow-up";
  }

  /**
   * @param {Given} given
   * @param {string} stage
   */
  #asked(given, stage) {
    return this.#fields.filter((field) =>
      this.#isLater(field)
        ? stage !== "choosing"
        : field.question.stage === "first" || given.decision === "block",
    );
  }

  #choose() {
    const answers = this.#fields.map((field) => [field.question.id, field.read()]);
    this.#attempt.given = Object.fromEntries(answers.filter(([, answer]) => answer));
    this.#problem.replaceChildren();
    this.#keep();
  }

  #submit() {
    const attempt = this.#attempt;
    const missing = this.#asked(attempt.given, attempt.stage).find((field) => !field.read());
    if (missing) {
      this.#problem.replaceChildren(missing.request());
      missing.focus();
      return;
    }
    const hasMore = attempt.stage === "choosing" && this.#fields.some((field) => this.#isLater(field));
    attempt.stage = hasMore ? "follow-up" : "marked";
    if (!hasMore) attempt.first ??= attempt.given;
    this.#keep();
    const next = hasMore ? this.#followUp : this.#result;
    next.focus({ preventScroll: true });
    next.scrollIntoView({ block: hasMore ? "center" : "start" });
  }

  #tryAgain() {
    this.#attempt = { given: {}, stage: "choosing", first: this.#attempt.first };
    this.#restore();
    this.#keep();
    this.#fields[0].focus();
  }

  #keep() {
    this.#memory.keepAttempt(this.#key, this.#attempt);
    this.#draw();
    this.#onChange();
  }

  #draw() {
    const { given, stage } = this.#attempt;
    const asked = this.#asked(given, stage);
    for (const field of this.#fields) {
      field.element.hidden = !asked.includes(field);
      field.element.disabled = stage === "follow-up" && !this.#isLater(field);
    }
    this.#followUp.hidden = stage !== "follow-up";
    this.#form.hidden = stage === "marked";
    this.#result.hidden = stage !== "marked";
    this.#marks.replaceChildren(...(stage === "marked" ? this.#drawMarks(given) : []));
  }

  /** @param {Given} given */
  #lookUp(given) {
    const asked = this.#asked(given, "marked");
    const answers = this.#fields.map((field) => (asked.includes(field) ? given[field.question.id] : null));
    return this.#fields.flatMap((field, position) => {
      const { decided_by, outcomes = [] } = field.question;
      const outcome =
        outcomes.find(({ when }) =>
          when?.some((row) => decided_by.every((at, i) => answers[at] === row[i])),
        ) ?? outcomes.find(({ when }) => !when);
      return outcome ? [{ field, said: answers[position], outcome }] : [];
    });
  }

  /** @param {Given} given */
  #drawMarks(given) {
    const marks = this.#lookUp(given);
    const rows = marks.map(({ field, said, outcome }) => {
      let [kind, word] = outcome.is_right ? ["right", "✓ Right"] : ["wrong", "✗ Wrong"];
      if (said === NOT_SURE.value) [kind, word] = ["unsure", "? Not sure"];
      if (said === null) [kind, word] = ["unsure", "Missed"];
      const line = (/** @type {string} */ lead, /** @type {string} */ answer) =>
        Make.element("p", {}, lead, Make.element("strong", {}, answer));
      const prompt = Make.element("span", { innerHTML: field.question.prompt });
      return Make.element(
        "li",
        { className: `lab-${kind}` },
        Make.element("p", {}, Make.element("strong", { className: "lab-sign" }, word), " ", prompt),
        said && said !== NOT_SURE.value ? line("You said: ", field.label(said)) : "",
        said === null ? Make.element("p", {}, "This is asked only if you block.") : "",
        outcome.is_right ? "" : line("The right answer: ", outcome.answer),
        Make.element("div", { innerHTML: outcome.remark }),
      );
    });
    const right = marks.filter(({ outcome }) => outcome.is_right).length;
    return [
      Make.element("p", { className: "lab-score" }, `${right} of ${marks.length} right`),
      Make.element("ul", { className: "lab-marks" }, ...rows),
      this.#note ? Make.element("p", {}, this.#note) : "",
    ];
  }
}
