// Starts what a page needs: a lab to play, or the way back to the reader's place.

/**
 * @param {Element} box
 * @param {BookMemory} memory
 */
function offerPlace(box, memory) {
  const place = memory.place();
  box.replaceChildren();
  if (!place) return;
  const href = `labs/${encodeURIComponent(place.lab)}.html${place.step && `#${encodeURIComponent(place.step)}`}`;
  const link = Make.element("a", { href, className: "lab-button lab-main" }, "Continue where you stopped");
  const clear = () => {
    memory.clear();
    const done = Make.element("p", { tabIndex: -1 }, "Your answers and your place are cleared.");
    box.replaceChildren(done);
    done.focus();
  };
  const keep = () => {
    offerPlace(box, memory);
    box.querySelector("button")?.focus();
  };
  const ask = () => {
    const no = Make.button("Keep them", keep);
    const question = Make.element("p", {}, "Clear your answers to all labs, and your place?");
    box.replaceChildren(question, Make.button("Clear them", clear, "lab-sure"), no);
    no.focus();
  };
  box.append(
    Make.element("p", { className: "strong" }, place.title),
    link,
    Make.button("Clear my answers", ask),
  );
}

// Back can bring a page out of the browser's cache, with a place that is out of date.
addEventListener("pageshow", () => {
  for (const box of document.querySelectorAll(".lab-place")) offerPlace(box, new BookMemory());
});

const firstStep = document.querySelector(".lab-step");
if (firstStep && new URLSearchParams(location.search).has("read")) {
  const link = Make.element("a", { href: location.pathname }, "Play this lab on this page");
  firstStep.previousElementSibling?.before(Make.element("p", {}, link));
} else if (firstStep) {
  new PlayedLab(new BookMemory());
}

// mdBook's menu is in no landmark, and it opens the contents with a label, which a keyboard cannot reach.
document.getElementById("mdbook-menu-bar")?.setAttribute("role", "banner");
const contentsLabel = document.getElementById("mdbook-sidebar-toggle");
if (contentsLabel) {
  const toggle = Make.element("button", { type: "button", className: "icon-button" });
  toggle.addEventListener("click", () => contentsLabel.click());
  toggle.setAttribute("aria-label", "Show or hide the contents");
  toggle.append(...contentsLabel.childNodes);
  contentsLabel.before(toggle);
  contentsLabel.hidden = true;
}
