// What the build and the core say about rules and sheets. A raw value is JSON, as typed or saved.
// biome-ignore lint/suspicious/noExplicitAny: its shape is the author's, and only Python reads it
type Raw = any;
type Values = Record<string, Raw>;
type FieldJson = {
  name: string;
  label: string;
  kind: "number" | "track" | "toggle" | "text" | "choice" | "flags" | "record" | "list";
  default: Raw;
  low: number | null;
  high: number | null;
  options: [key: string, label: string][];
  fields: FieldJson[];
  is_optional: boolean;
  rolled: string;
  step: number;
  once: boolean;
  choices: boolean;
};
/** Makes a field's next value from its latest, which another tab may have changed. */
type Edit = (latest: Raw) => Raw;
type SheetKind = {
  key: string;
  title: string;
  shared: boolean;
  defaults: Values;
  renamed: [path: string[], from: string, to: string][];
  source: object;
};
type RuleJson = {
  name: string;
  title: string;
  help: string;
  button: string;
  rolls: boolean;
  shows_odds: boolean;
  fields: FieldJson[];
  pickers: FieldJson[];
  sheets: Record<string, SheetKind>;
};
type SheetItem =
  | { is: "heading"; label: string }
  | { is: "derived"; name: string; label: string }
  | { is: "roll"; name: string; label: string; expression: string }
  | ({ is: "field" } & FieldJson)
  | ({ is: "action" } & RuleJson);
type SheetJson = SheetKind & { items: SheetItem[]; saves: boolean; known?: string[]; character?: SheetKind };
type TrackJson = { value: number | null; max: number; pips: [isFull: boolean, sets: number][] };
type Mark = [table: string, row: number, column: number];
type SheetView = {
  errors: Record<string, string>;
  derived: Record<string, [value: string, working: string]>;
  tracks: Record<string, TrackJson | null>;
  rolls: Record<string, { variables?: Record<string, string>; error?: string }>;
  problems: string[];
  marks: Mark[];
};
type RuleOddsJson = { bars: [label: string, chance: string, width: number][]; note: string; most: number };
type PlayedJson = {
  errors?: Record<string, string>;
  result: string;
  text: string;
  details: [label: string, value: string][];
  rolls: RollJson[];
  changes: Record<string, Values>;
  marks: Mark[];
};
type Save = { format: string; version: number; sheet: string; name: string; values: Values; saved?: number };
