import { preloadPython } from "../core/python.js";
import { askWithTables } from "../core/table-data.js";
import { make, makeNote } from "../ui/dom.js";
import { translate } from "../ui/labels.js";
import { FormElement } from "./form-element.js";
import { CharacterOffer } from "./offers.js";
import { PlayedView } from "./played.js";
import { rosterOf } from "./roster.js";
import { RuleForm } from "./rule-form.js";
import { RuleOdds } from "./rule-odds.js";
import { RulePreview } from "./rule-preview.js";

/** @param {import("./roster.js").Roster[]} rosters */
function playedBy(rosters) {
  const names = [...new Set(rosters)]
    .filter(({ kind }) => !kind.shared)
    .filter((roster, index) => !index || roster.activeId)
    .map((roster) => (roster.activeId ? roster.nameOf() : translate("a new {sheet}", { sheet: roster.kind.title })));
  return names.length ? translate("Played by {names}", { names: names.join(", ") }) : "";
}

/** `<rb-rule>`: a Python rule's form, with odds that follow it. */
export class RuleElement extends FormElement {
  /**
   * @param {RuleWidgetJson} rule
   * @param {AbortSignal} signal
   */
  draw(rule, signal) {
    const rosters = Object.fromEntries(Object.entries(rule.sheets).map(([name, kind]) => [name, rosterOf(kind)]));
    const form = new RuleForm(this, rule, rule.source, rosters, signal);
    const fill = (/** @type {Values} */ values) =>
      form.fill(Object.fromEntries(Object.entries(values).filter(([name]) => !rule.presets.includes(name))));
    const filled = { source: rule.source, read: () => form.values, fill };
    const offer = rule.character ? new CharacterOffer(this, rule.character, filled, signal) : undefined;
    const using = makeNote();
    const odds = rule.shows_odds ? new RuleOdds(form, signal) : undefined;
    const output = new PlayedView(this, signal);
    const faces = make("input", {
      placeholder: translate("Your own dice"),
      "aria-label": translate("Your own dice"),
      autocomplete: "off",
    });
    const button = make(
      "button",
      { class: "rb-go", "data-roll": "", "data-diceless": String(!rule.rolls) },
      rule.button,
    );
    button.toggleAttribute("data-new-character", rule.makes);
    const preview = rule.makes && rule.rolls ? new RulePreview(form, signal) : undefined;
    const panel = make(
      "form",
      { class: "rb-ui rb-panel", novalidate: "", "aria-label": rule.title },
      make("strong", { class: "rb-heading" }, rule.title),
      rule.help && makeNote(rule.help),
      make("div", { class: "rb-fields" }, ...form.fieldElements),
      offer?.note ?? null,
      using,
      make("div", { class: "rb-play" }, button, preview?.button ?? null, rule.rolls && faces),
      preview?.element ?? null,
      output.element,
      odds?.element ?? null,
    );
    let isMaking = false;
    panel.addEventListener("submit", async (event) => {
      event.preventDefault();
      // However long Python takes to load, taps meanwhile make one character.
      if (isMaking) return;
      isMaking = rule.makes;
      const player = rule.character ? rosterOf(rule.character) : undefined;
      if (await form.play(output, { faces: preview?.draft ? "" : faces.value, draft: preview?.draft, offer, player })) {
        faces.value = "";
        preview?.close();
      }
      isMaking = false;
    });
    this.replaceChildren(panel);
    // A play that is thrown away loads the rule's tables and has the browser compile its code before the first tap.
    if (rule.makes && preloadPython()) {
      askWithTables(this, { op: "play", ...rule.source, ...form.inputs() }, signal).catch(() => {});
    }
    const hasCharacter = [rule.character, ...Object.values(rule.sheets), ...rule.holds].some(
      (kind) => kind && rosterOf(kind).activeId,
    );
    odds?.begin(this, this.dataset.first ? JSON.parse(this.dataset.first) : undefined, hasCharacter);
    const showPlayers = () => {
      using.textContent = rule.character && rosterOf(rule.character).activeId ? "" : playedBy(Object.values(rosters));
    };
    form.addEventListener("change", showPlayers, { signal });
    showPlayers();
  }
}
