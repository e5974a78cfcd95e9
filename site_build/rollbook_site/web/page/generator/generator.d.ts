// What the core answers for a generator. A field that is empty or false is left out.
type GeneratedSpan = string | { text: string; style: "" | "strong" | "em"; link: string; roll: string };
type GeneratedPart = {
  path: string;
  label?: string;
  spans?: GeneratedSpan[];
  parts?: GeneratedPart[];
  draw?: DrawJson;
  random?: true;
  closed?: true;
  more?: string;
  map?: true;
  editable?: true;
  note?: string;
  locked?: true;
  held?: true;
};
type Generated = {
  title: string;
  parts: GeneratedPart[];
  text: string;
  markdown: string;
  state: string;
};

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
