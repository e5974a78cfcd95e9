// The field for the faces of physical dice, and the prompt for the next of them.
import { make, makeButton } from "./dom.js";
import { translate } from "./labels.js";

export function makeFacesInput() {
  return make("input", { name: "faces", placeholder: translate("each face, as in 3 5"), autocomplete: "off" });
}

/**
 * Also readies the field for the next face, which after a comma cannot be taken for the units of a d%.
 * @param {string} prompt
 * @param {HTMLInputElement} input
 * @param {() => void} rollRest
 */
export function drawFacesPrompt(prompt, input, rollRest) {
  input.focus();
  input.value = input.value.replace(/[\s,]*$/, ", ");
  const rest = makeButton(translate("Roll the rest for me"), rollRest);
  return make("div", { class: "rb-prompt" }, make("p", { role: "alert" }, prompt), rest);
}
