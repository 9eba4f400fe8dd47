// Changes a part of the page only where the host's new HTML differs from its old HTML.
// What stays is the same node, so it keeps its focus, selection, scrolling, typed text, and whatever a script added.

/** For each node on the page, the host's node that it was last drawn from. @type {WeakMap<Node, Node>} */
const sources = new WeakMap();

/** @param {Node} source @param {Node} [copy] @returns {Node} */
function copyOf(source, copy = document.importNode(source, true)) {
  sources.set(copy, source);
  for (let from = source.firstChild, to = copy.firstChild; from && to; from = from.nextSibling) {
    copyOf(from, to);
    to = to.nextSibling;
  }
  return copy;
}

/** Nodes with different names are never taken for each other. @param {Node} node @returns {string} */
const nameOf = (node) =>
  node instanceof HTMLElement ? `${node.nodeName}#${node.id}#${node.dataset.name}` : node.nodeName;

/** Ways to recognise a node, the surest first. "" recognises nothing. @type {((node: Node) => string)[]} */
const LIKENESSES = [
  (node) => (node instanceof Element ? node.id || node.querySelector("[id]")?.id || node.outerHTML : ""),
  (node) => (node instanceof Element ? `.${node.classList[0] ?? ""}` : "text"),
];

/** @param {Node[]} drawn @param {Node[]} wanted @returns {Map<Node, Node>} the drawn node for each wanted one that has one */
function pair(drawn, wanted) {
  const [pairs, free] = [new Map(), new Set(drawn)];
  for (const likeness of LIKENESSES) {
    const keyOf = (/** @type {Node} */ node) => likeness(node) && `${nameOf(node)} ${likeness(node)}`;
    /** @type {Map<string, Node[]>} */
    const alike = new Map();
    for (const node of free) {
      const key = keyOf(sources.get(node) ?? node);
      if (key) alike.get(key)?.push(node) ?? alike.set(key, [node]);
    }
    for (const source of wanted) {
      const node = pairs.has(source) ? undefined : alike.get(keyOf(source))?.shift();
      if (!node) continue;
      pairs.set(source, node);
      free.delete(node);
    }
  }
  return pairs;
}

/** Leaves the ends that are the same, and so a selection in them. @param {CharacterData} node @param {string} text @returns {void} */
function patchText(node, text) {
  const shorter = Math.min(node.length, text.length);
  let [start, end] = [0, 0];
  while (start < shorter && node.data[start] === text[start]) start++;
  while (start + end < shorter && node.data.at(-1 - end) === text.at(-1 - end)) end++;
  node.replaceData(start, node.length - start - end, text.slice(start, text.length - end));
}

/** @param {Element} node @param {Element} before @param {Element} after @returns {void} */
function patchAttributes(node, before, after) {
  for (const name of new Set([...before.getAttributeNames(), ...after.getAttributeNames()])) {
    const value = after.getAttribute(name);
    if (value === before.getAttribute(name)) continue;
    if (value === null) node.removeAttribute(name);
    else node.setAttribute(name, value);
    // A field that has been touched no longer follows these. A draft, if there is one, is put back afterwards.
    if (node instanceof HTMLInputElement && name === "checked") node.checked = value !== null;
    if (node instanceof HTMLInputElement && name === "value") node.value = value ?? "";
  }
}

/** @param {Node} node @param {Node} source @returns {void} */
function patchNode(node, source) {
  const before = sources.get(node);
  if (before?.isEqualNode(source)) return;
  sources.set(node, source);
  if (node instanceof CharacterData) patchText(node, source.nodeValue ?? "");
  if (!(node instanceof Element && before instanceof Element && source instanceof Element)) return;
  patchAttributes(node, before, source);
  patchChildren(node, source);
}

/** @param {Element} parent @param {Node} source @returns {void} */
function patchChildren(parent, source) {
  const [drawn, wanted] = [
    [...parent.childNodes].filter((node) => sources.has(node)),
    [...source.childNodes],
  ];
  const pairs = pair(drawn, wanted);
  const kept = new Set(pairs.values());
  for (const node of drawn) if (!kept.has(node)) node.remove();
  const waiting = drawn.filter((node) => kept.has(node));
  // A node that moves loses its focus and its scrolling, so the others move around the one that has the focus.
  const focused = waiting.find((node) => node.contains(document.activeElement));
  for (const child of wanted) {
    const node = pairs.get(child);
    if (node) patchNode(node, child);
    const at = waiting.indexOf(/** @type {ChildNode} */ (node));
    if (node && node === focused) waiting.splice(0, at + 1);
    else {
      if (at !== 0) parent.insertBefore(node ?? copyOf(child), waiting[0] ?? null);
      if (at >= 0) waiting.splice(at, 1);
    }
  }
}

/** @param {Element} part @param {string} html @returns {void} */
export function patch(part, html) {
  const template = document.createElement("template");
  // The host has escaped all that people typed, and the page's policy runs no script but these files.
  template.innerHTML = html;
  patchChildren(part, template.content);
}
