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

/**
 * A row of radio buttons drawn as one control.
 * @param {string} name
 * @param {string} legend
 * @param {[value: string, label: string][]} choices
 * @param {string} chosen
 */
export function makeSegments(name, legend, choices, chosen) {
  const labels = choices.map(([value, label]) => {
    const input = make("input", { type: "radio", name, value });
    input.checked = value === chosen;
    return make("label", {}, input, make("span", {}, label));
  });
  return make("div", { class: "rb-segments", role: "radiogroup", "aria-label": legend }, ...labels);
}

/**
 * A message that keeps its layout, since a notation error points at a character.
 * @param {unknown} error
 */
export function drawError(error) {
  const [first, ...rest] = (error instanceof Error ? error.message : String(error)).split("\n");
  return make("div", { class: "rb-error", role: "alert" }, first, rest.length > 0 && make("pre", {}, rest.join("\n")));
}

/**
 * A number with buttons, since a phone's number pad may have no minus.
 * @param {string} label
 * @param {HTMLInputElement} input
 */
export function makeStepper(label, input) {
  const step = (/** @type {number} */ steps) => () => {
    input.stepUp(steps);
    input.dispatchEvent(new Event("input", { bubbles: true }));
  };
  const less = makeButton("−", step(-1), { "aria-label": `${label}: less` });
  const more = makeButton("+", step(1), { "aria-label": `${label}: more` });
  return make("div", { class: "rb-stepper" }, less, input, more);
}

/**
 * A button for what cannot be undone: it takes a second tap.
 * @param {string} label
 * @param {() => void} action
 */
export function makeCarefulButton(label, action) {
  const button = makeButton(label, () => {
    const isSure = button.textContent !== label;
    button.textContent = isSure ? label : `${label}?`;
    if (isSure) action();
  });
  button.addEventListener("blur", () => button.replaceChildren(label));
  return button;
}

/**
 * @param {string} name
 * @param {string} text
 */
export function downloadText(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * A field for typing a roll, and the widget that rolls what it holds.
 * @param {string} expression
 */
export function makeDiceInput(expression) {
  const plain = { autocapitalize: "off", autocomplete: "off", autocorrect: "off", spellcheck: "false" };
  const input = make("input", { "aria-label": "Dice", placeholder: "2d6 + 1", value: expression, ...plain });
  const button = make("button", { type: "button", class: "rb-go", "data-roll": "" }, "Roll");
  const roll = make(/** @type {"span"} */ ("rb-roll"), { "data-dice": expression }, button);
  input.addEventListener("input", () => roll.setAttribute("data-dice", input.value));
  input.addEventListener("keydown", ({ key }) => key === "Enter" && button.click());
  return { input, roll };
}

/**
 * @param {string} stem
 * @param {string} text
 */
export function downloadJson(stem, text) {
  downloadText(`${stem}.json`, text);
}

/** @param {HTMLElement} widget */
export function printAlone(widget) {
  widget.toggleAttribute("data-printing", true);
  addEventListener("afterprint", () => widget.removeAttribute("data-printing"), { once: true });
  print();
}
