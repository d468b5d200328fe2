// Redraws only what has changed, so that the focus stays and only what is new moves.

/**
 * @param {Element} place
 * @param {string} html From nj-spec's templates, which escape all that a visitor typed.
 */
export function morph(place, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  mendChildren(place, template.content);
}

/** @param {Node} node */
const keyOf = (node) => (node instanceof Element ? node.getAttribute("data-key") : null);

/**
 * @param {Node} place
 * @param {Node} model
 */
function mendChildren(place, model) {
  const wanted = [...model.childNodes];
  if (place instanceof Element && place.matches(".run, .hand")) {
    // A run or a hand loses a card, and the others must not be taken for new ones.
    const keys = new Set(wanted.map(keyOf));
    for (const item of [...place.children]) if (!keys.has(keyOf(item))) item.remove();
  }
  const present = [...place.childNodes];
  for (const extra of present.slice(wanted.length)) extra.remove();
  wanted.forEach((node, at) => {
    const old = present[at];
    if (!old) place.appendChild(node);
    else if (!old.isEqualNode(node)) mend(old, node);
  });
}

/**
 * @param {ChildNode} old
 * @param {ChildNode} model
 */
function mend(old, model) {
  const alike = old.nodeName === model.nodeName && keyOf(old) === keyOf(model);
  if (!alike || !(old instanceof HTMLElement && model instanceof HTMLElement)) {
    return old.replaceWith(model);
  }
  for (const name of old.getAttributeNames()) {
    if (!model.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of model.attributes) old.setAttribute(name, value);
  mendChildren(old, model);
}
