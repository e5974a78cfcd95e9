import { make, makeButton } from "./dom.js";
import { translate } from "./labels.js";

/**
 * Opens a modal dialog, which leaves the page when it is closed.
 * @param {string} title
 * @param {HTMLElement} content
 */
export function showDialog(title, content) {
  const close = makeButton("×", () => dialog.close(), { "aria-label": translate("Close") });
  const header = make("div", { class: "rb-line" }, make("strong", {}, title), close);
  const dialog = make("dialog", { class: "rb-ui rb-dialog", "aria-label": title }, header, content);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.appendChild(dialog).showModal();
  return dialog;
}
