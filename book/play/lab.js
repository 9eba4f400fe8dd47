// Makes a lab's page playable: it opens the steps in turn, and keeps the score and the reader's place.

class PlayedLab {
  #id = PlayedLab.#idIn(location.pathname);
  #start = Make.element("p", { className: "lab-start" });
  #score = Make.element("div", {});
  /** The last part that the reader has asked to see. */
  #opened = 0;
  #memory;
  #parts;

  /** @param {string} path */
  static #idIn(path) {
    return path.match(/([^/]+?)(\.html)?\/?$/)?.[1] ?? "";
  }

  /** @param {BookMemory} memory */
  constructor(memory) {
    this.#memory = memory;
    const bodies = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".lab-step, .lab-recap")]);
    this.#parts = bodies.map((body, position) => {
      const heading = /** @type {HTMLElement} */ (body.previousElementSibling);
      const key = `${this.#id}/${heading.id}`;
      const step =
        body.querySelector("script") && new PlayedStep(body, key, memory, () => this.#change(position));
      const open = () => {
        this.#open(position);
        heading.querySelector("a")?.focus();
      };
      const closed = Make.element(
        "p",
        { className: "lab-closed faint" },
        "This can give away the answers above. ",
      );
      closed.append(Make.button("Open it now", open));
      body.after(closed);
      // mdBook would take an arrow key for a request to turn the page.
      body.addEventListener("keydown", (event) => {
        if (event.target instanceof Element && event.target.closest("form, .lab-long"))
          event.stopPropagation();
      });
      return { heading, body, step, closed };
    });
    this.#parts[0].heading.before(this.#start);
    document.querySelector(".lab-end")?.prepend(this.#score);
    for (const fold of document.querySelectorAll(".lab-long > details")) this.#makeSearchable(fold);

    addEventListener("hashchange", () => this.#followLink()?.scrollIntoView());
    this.#followLink();
  }

  /** Opens the step that the address names, and returns its heading. */
  #followLink() {
    const position = this.#parts.findIndex(({ heading }) => `#${heading.id}` === location.hash);
    this.#open(position);
    return this.#parts[position]?.heading;
  }

  /** @param {number} position */
  #open(position) {
    this.#opened = Math.max(this.#opened, position);
    this.#draw();
  }

  /** @param {number} position Of the step that the reader has just worked on. */
  #change(position) {
    const part = this.#parts.slice(position).find(({ step }) => step && !step.isAnswered());
    const title = document.querySelector("main h1")?.textContent ?? this.#id;
    const next = /** @type {HTMLAnchorElement | null} */ (document.querySelector(".lab-next a"));
    if (part || !next) {
      const { heading } = part ?? this.#parts[this.#parts.length - 1];
      this.#memory.keepPlace({ lab: this.#id, step: heading.id, title: `${title}: ${heading.textContent}` });
    } else {
      this.#memory.keepPlace({ lab: PlayedLab.#idIn(next.pathname), step: "", title: next.text });
    }
    this.#open(position);
  }

  #draw() {
    const lastAnswered = this.#parts.map(({ step }) => step?.isAnswered()).lastIndexOf(true);
    const from = Math.max(this.#opened, lastAnswered);
    const current = this.#parts.findIndex(({ step }, at) => at >= from && step && !step.isAnswered());
    for (const [position, { body, closed }] of this.#parts.entries()) {
      body.hidden = current >= 0 && position > current;
      closed.hidden = !body.hidden;
    }

    const steps = this.#parts.flatMap(({ step }) => step ?? []);
    this.#start.hidden = steps.length === 0;
    const read = Make.element("a", { href: "?read" }, "read this lab without playing");
    if (lastAnswered >= 0 && current >= 0) {
      const { heading } = this.#parts[current];
      const link = Make.element(
        "a",
        { href: `#${heading.id}` },
        `Continue at ${heading.textContent?.toLowerCase()}`,
      );
      this.#start.replaceChildren(link, ", or ", read, ".");
    } else {
      this.#start.replaceChildren("Choose your answers below, and this page marks them. Or ", read, ".");
    }
    if (!this.#memory.isLasting) {
      this.#start.append(
        " This browser does not let the book store your answers, so they last until you leave the page.",
      );
    }
    this.#score.replaceChildren(...(lastAnswered >= 0 ? this.#drawScore(steps) : []));
  }

  /** @param {PlayedStep[]} steps */
  #drawScore(steps) {
    const sum = (/** @type {"right" | "total"} */ part) =>
      steps.reduce((all, step) => all + step.score()[part], 0);
    const answered = steps.filter((step) => step.isAnswered()).length;
    const restart = () => {
      for (const step of steps) step.forget();
      this.#opened = 0;
      this.#change(0);
      this.#parts[0].heading.querySelector("a")?.focus();
    };
    return [
      Make.element(
        "p",
        { className: "lab-score" },
        `Right at the first try: ${sum("right")} of ${sum("total")}`,
      ),
      answered < steps.length
        ? Make.element(
            "p",
            {},
            `You have answered ${answered} of the ${steps.length} steps that have questions.`,
          )
        : "",
      Make.button("Start this lab again", restart),
    ];
  }

  /**
   * A long plan gets a pane of its own, and a box that goes from one matching line to the next.
   * @param {Element} fold
   */
  #makeSearchable(fold) {
    const pane = /** @type {HTMLElement} */ (fold.querySelector(".listing"));
    const lines = /** @type {HTMLElement[]} */ ([...pane.children]);
    let [matches, at] = [lines.slice(0, 0), 0];
    const show = () => {
      if (matches.length === 0) return "No line matches.";
      at %= matches.length;
      pane.scrollTop = matches[at].offsetTop - pane.clientHeight / 3;
      return `${at + 1} of ${matches.length}. Enter goes to the next.`;
    };
    const find = (/** @type {string} */ text) => {
      [matches, at] = [lines.filter((line) => text && line.textContent?.toLowerCase().includes(text)), 0];
      for (const line of lines) line.classList.toggle("lab-found", matches.includes(line));
      return text && show();
    };
    const next = () => {
      at += 1;
      return show();
    };
    pane.tabIndex = 0;
    pane.before(Make.search("Find in the output", find, next));
    // A review is about its plan, so that is not folded away.
    if (!fold.closest(".lab-reveal")) fold.setAttribute("open", "");
  }
}
