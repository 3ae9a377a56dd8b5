// Changes the page to match new HTML. An element that can stay does, and so keeps its focus, caret and scrolling.

import { TEXT_FIELDS } from "./dom.js";

/** @param {Node} node */
const keyOf = (node) => (node instanceof Element ? node.getAttribute("data-key") : null);

/** @type {(old: Node, wanted: Node) => void} Makes one node's children like another's. */
export function patch(old, wanted) {
  const children = Array.from(wanted.childNodes);
  const wantedKeys = new Set(children.map(keyOf)).add(null);
  for (const node of Array.from(old.childNodes)) {
    if (!wantedKeys.has(keyOf(node))) node.remove();
  }
  let next = old.firstChild;
  for (const child of children) {
    const match = findMatch(next, child);
    if (match) {
      removeNodes(next, match);
      patchNode(match, child);
      next = match.nextSibling;
    } else {
      old.insertBefore(child, next);
    }
  }
  removeNodes(next, null);
}

/** @type {(first: ?ChildNode, wanted: Node) => ?ChildNode} A node with a key may match further on. */
function findMatch(first, wanted) {
  const key = keyOf(wanted);
  let node = first;
  while (node && key !== null && keyOf(node) !== key) node = node.nextSibling;
  const matches = node && node.nodeName === wanted.nodeName && keyOf(node) === key;
  return matches ? node : null;
}

/** @type {(first: ?ChildNode, until: ?ChildNode) => void} */
function removeNodes(first, until) {
  let node = first;
  while (node && node !== until) {
    const next = node.nextSibling;
    node.remove();
    node = next;
  }
}

/** @type {(old: Node, wanted: Node) => void} */
function patchNode(old, wanted) {
  if (!(old instanceof Element && wanted instanceof Element)) {
    if (old.nodeValue !== wanted.nodeValue) old.nodeValue = wanted.nodeValue;
    return;
  }
  if (old.hasAttribute("data-keep") || old.matches(TEXT_FIELDS)) return;
  for (const name of old.getAttributeNames()) {
    // A <details> that the guest has opened stays open.
    if (!wanted.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of Array.from(wanted.attributes)) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  patch(old, wanted);
}
