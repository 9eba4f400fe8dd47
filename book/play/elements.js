// Makes the elements that the other scripts add to a page.

// biome-ignore lint/correctness/noUnusedVariables: The other scripts use it.
const Make = {
  /**
   * @template {keyof HTMLElementTagNameMap} Tag
   * @param {Tag} tag
   * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
   * @param {...(Node | string)} children
   * @returns {HTMLElementTagNameMap[Tag]}
   */
  element(tag, properties, ...children) {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    // mdBook styles code by this class, which it has already given out.
    for (const code of element.querySelectorAll("code")) code.classList.add("hljs");
    return element;
  },

  /**
   * @param {string} text
   * @param {() => void} onclick
   */
  button(text, onclick, className = "") {
    return this.element("button", { type: "button", className: `lab-button ${className}`, onclick }, text);
  },

  /**
   * A search box, with a line beside it for what was found. Enter does not submit its form.
   * @param {string} label
   * @param {(text: string) => string} onType
   * @param {() => string} onEnter
   */
  search(label, onType, onEnter) {
    const found = this.element("span", { className: "faint" });
    found.setAttribute("role", "status");
    const box = this.element("input", { type: "search", autocomplete: "off", autocapitalize: "off" });
    box.spellcheck = false;
    box.oninput = () => found.replaceChildren(onType(box.value.trim().toLowerCase()));
    box.onkeydown = (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      found.replaceChildren(onEnter());
    };
    return this.element("div", { className: "lab-search" }, this.element("label", {}, label, box), found);
  },
};
