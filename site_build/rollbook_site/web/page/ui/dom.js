/**
 * Makes an element. Strings become text nodes, so nothing that a book or a reader wrote is read as markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string | null | false)[]} children
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  for (const child of children) if (child) element.append(child);
  return element;
}

/**
 * @param {string} label
 * @param {(event: Event) => void} action
 * @param {Record<string, string>} attributes
 */
export function makeButton(label, action, attributes = {}) {
  const button = make("button", { type: "button", ...attributes }, label);
  button.addEventListener("click", action);
  return button;
}

/** @param {(Node | string | null | false)[]} content */
export function makeNote(...content) {
  return make("div", { class: "rb-note" }, ...content);
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * A message that keeps its layout, since a notation error points at a character.
 * @param {unknown} error
 */
export function drawError(error) {
  const [first, ...rest] = messageOf(error).split("\n");
  return make("div", { class: "rb-error", role: "alert" }, first, rest.length > 0 && make("pre", {}, rest.join("\n")));
}

/**
 * Does what a reader asked for, and shows any failure in place of the last message.
 * @param {HTMLElement} message
 * @param {() => void} action
 */
export function showingFailure(message, action) {
  message.replaceChildren();
  try {
    action();
  } catch (error) {
    message.append(drawError(error));
  }
}
