// The page's script. It knows no rules: it passes taps to Python and draws the answers.

import { PageElement } from "./core/before-python.js";
import { MovedElement } from "./core/moved.js";
import { startOffline } from "./core/offline.js";
import { LabElement } from "./dice/lab-element.js";
import { RollElement } from "./dice/roll-element.js";
import { openLinksOnCards } from "./entries/links.js";
import { recallNewCharacter } from "./forms/new-character.js";
import { RuleElement } from "./forms/rule-element.js";
import { SheetElement } from "./forms/sheet-element.js";
import { GeneratorElement } from "./generator/element.js";
import { keepSaves } from "./saves/keeper.js";
import { receiveCharacters } from "./saves/passing.js";
import { DrawElement } from "./tables/draw-element.js";
import { CheckElement, PickElement, TableElement } from "./tables/table-element.js";
import { addTray } from "./tray/tray.js";
import { guardDoubleTaps } from "./ui/double-tap.js";

recallNewCharacter();
customElements.define("rb-moved", MovedElement);
customElements.define("rb-page", PageElement);
customElements.define("rb-roll", RollElement);
customElements.define("rb-table", TableElement);
customElements.define("rb-draw", DrawElement);
customElements.define("rb-check", CheckElement);
customElements.define("rb-pick", PickElement);
customElements.define("rb-generator", GeneratorElement);
customElements.define("rb-rule", RuleElement);
customElements.define("rb-sheet", SheetElement);
customElements.define("rb-lab", LabElement);
document.documentElement.toggleAttribute("data-rollbook-drawn", true);
guardDoubleTaps();
openLinksOnCards();
if (HAS_TRAY) addTray();
keepSaves();
receiveCharacters();
startOffline();
