// The page's script. It knows no rules: it passes taps to Python and draws the answers.
import { LabElement } from "./lab-element.js";
import { RollElement } from "./roll-element.js";
import { CheckElement, TableElement } from "./table-element.js";

customElements.define("rb-roll", RollElement);
customElements.define("rb-table", TableElement);
customElements.define("rb-check", CheckElement);
customElements.define("rb-lab", LabElement);
