/** What a button beside a part asks for. */
type PartOperation = "generate" | "generator_lock" | "generator_expand";

/** For each map's path, that of its open cell. On paper, all are open. */
type OpenCells = Map<string, string> | "all";

/** Typed words that the result would not take, and why. */
type Refusal = { words: string; problem: string };

/** All that Undo brings back. `keptAs` is the state of the kept result that this one grew from. */
type GeneratorStep = {
  state: string;
  cells: [map: string, cell: string][];
  keptAs?: string;
  refused?: [path: string, refusal: Refusal][];
  /** That of a kept result that is shown as text alone. */
  text?: string;
};
type StepDirection = "undo" | "redo";

/** What a tab remembers. `height` is what the result took up in a window of that `width`. */
type ShownResult = GeneratorStep & {
  undo?: GeneratorStep[];
  redo?: GeneratorStep[];
  typing?: [path: string, words: string][];
  isListed: boolean;
  height?: number;
  width?: number;
};

/** A result in storage. Its text outlives any change to the tables. */
type KeptResult = { version: number; state: string; summary: string; text: string; saved?: number };

/** The controls around a result. The element says what each does. */
type GeneratorControls = {
  steps: import("./steps.js").GeneratorSteps;
  actions: import("./actions.js").ResultActions;
  kept: import("./kept-list.js").KeptList;
  character: import("./character-buttons.js").CharacterButtons;
  ownDice: import("./own-dice.js").OwnDice;
};
