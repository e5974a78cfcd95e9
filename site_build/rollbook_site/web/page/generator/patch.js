// Redraws only what has changed, which is quicker, and spares a button in mid-click and a field in mid-word.

/**
 * Copies a node without its children, or the marks that Material puts on whatever has the focus.
 * @param {Node} node
 */
function shellOf(node) {
  const shell = node.cloneNode();
  if (!(shell instanceof Element)) return shell;
  shell.removeAttribute("data-focus-visible-added");
  shell.classList.remove("focus-visible");
  if (!shell.classList.length) shell.removeAttribute("class");
  return shell;
}

/**
 * Gives `shown` the children of `drawn`, keeping each of its own that is the same.
 * @param {Node} shown
 * @param {Node} drawn
 */
export function patchChildren(shown, drawn) {
  const [had, wanted] = [[...shown.childNodes], [...drawn.childNodes]];
  for (const extra of had.slice(wanted.length)) extra.remove();
  wanted.forEach((node, index) => {
    const old = had[index];
    if (!old) shown.appendChild(node);
    else if (old.isEqualNode(node)) return;
    else if (shellOf(old).isEqualNode(shellOf(node))) patchChildren(old, node);
    else old.replaceWith(node);
  });
}
