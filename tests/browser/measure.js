// The body of a function that fits the projector's page, reads it screen by screen, and returns what a room would find wrong.

return import("./assets/fit.js").then(({ fit, scrollPanes }) => {
  fit();
  const texts = [];
  const walker = document.createTreeWalker(document.getElementById("view"), NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    if (node.data.trim() && !node.parentElement.closest(".lead, .edge, .unseen")) texts.push(node);
  }
  const boxesOf = (node) => {
    const range = document.createRange();
    range.selectNodeContents(node);
    return [...range.getClientRects()].filter((box) => box.width > 1);
  };
  // What is clipped, covered or off the screen is not hit.
  const isInView = (node, box) => {
    const frame = (node.parentElement.closest(".pane") ?? document.body).getBoundingClientRect();
    const hits = (y) => document.elementsFromPoint(box.left + 1, y).includes(node.parentElement);
    // A space at the end of a wrapped row can hang over the edge.
    const isInside = box.left >= frame.right - 2 || box.right <= frame.right + (/\s/.test(node.data) ? box.height : 1);
    return isInside && (box.left >= frame.right - 2 || (hits(box.top + 4) && hits(box.bottom - 4)));
  };
  const isWhole = (node) => boxesOf(node).every((box) => isInView(node, box));
  const within = (selector) => texts.filter((node) => node.parentElement.closest(selector));
  const plans = within(".listing .strong").filter((node) => node.data.trim() === "Plan:");

  const [seen, faults] = [texts.map(() => new Set()), new Set()];
  let screens = 0;
  do {
    screens += 1;
    texts.forEach((node, index) => {
      for (const [line, box] of boxesOf(node).entries()) if (isInView(node, box)) seen[index].add(line);
    });
    if (!within(".prompt, .offered, .key").every(isWhole)) faults.add("the question leaves the screen");
    if (plans.length > 0 && !plans.some(isWhole) && !document.querySelector(".outcome .shown")) {
      faults.add("the Plan: line leaves the screen");
    }
    for (const pane of document.querySelectorAll(".pane")) {
      const isCut = texts.some((node) => pane.contains(node) && !isWhole(node));
      if (isCut && !pane.parentElement.querySelector(".more")) faults.add("there is no sign of more");
    }
  } while (screens < 100 && scrollPanes(1));
  while (scrollPanes(-1));

  const lost = texts.find((node, index) => seen[index].size < boxesOf(node).length);
  if (lost) faults.add(`no screen shows all of “${lost.data}”`);
  const sizes = texts.map((node) => Number.parseFloat(getComputedStyle(node.parentElement).fontSize));
  const smallest = Math.min(...sizes);
  if (smallest < 17.9) faults.add(`“${texts[sizes.indexOf(smallest)].data}” is ${smallest} px`);
  return { screens, smallest, faults: [...faults] };
});
