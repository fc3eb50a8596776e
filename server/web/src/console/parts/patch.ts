import { type Child, el } from "./elements.js";

/**
 * Makes what is shown like `children`, and keeps its nodes where it can. So a view can be built afresh from each
 * answer, and the focus, a selection and an open menu stay as they are. Of handlers, it carries over `onclick`.
 */
export function patch(shown: Element, ...children: Child[]): void {
  patchChildren(shown, el("div", {}, ...children));
}

function patchChildren(shown: Node, wanted: Node): void {
  const [old, fresh] = [[...shown.childNodes], [...wanted.childNodes]];
  for (const extra of old.slice(fresh.length)) extra.remove();
  for (const [index, node] of fresh.entries()) {
    const there = old[index];
    if (!there) shown.appendChild(node);
    else if (there.nodeName !== node.nodeName) there.replaceWith(node);
    else if (there instanceof HTMLElement && node instanceof HTMLElement) patchElement(there, node);
    else if (there.nodeValue !== node.nodeValue) there.nodeValue = node.nodeValue;
  }
}

function patchElement(shown: HTMLElement, wanted: HTMLElement): void {
  for (const name of shown.getAttributeNames()) if (!wanted.hasAttribute(name)) shown.removeAttribute(name);
  for (const { name, value } of wanted.attributes)
    if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
  shown.onclick = wanted.onclick;
  patchChildren(shown, wanted);
}
