// Redraws only what has changed, which is quicker, and spares a button in mid-click and a field in mid-word.

/**
 * Gives `shown` the children of `fresh`, keeping each of its own that is the same.
 * @param {Node} shown
 * @param {Node} fresh
 */
export function patchChildren(shown, fresh) {
  const [had, wanted] = [[...shown.childNodes], [...fresh.childNodes]];
  for (const extra of had.slice(wanted.length)) extra.remove();
  wanted.forEach((node, index) => {
    const old = had[index];
    if (!old) shown.appendChild(node);
    else if (old.isEqualNode(node)) return;
    else if (old.cloneNode().isEqualNode(node.cloneNode())) patchChildren(old, node);
    else old.replaceWith(node);
  });
}
