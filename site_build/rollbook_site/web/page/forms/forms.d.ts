// A raw value is JSON, as typed or saved.
// biome-ignore lint/suspicious/noExplicitAny: its shape is the author's, and only Python reads it
type Raw = any;
/** Makes a field's next value from its latest, which another tab may have changed. */
type Edit = (latest: Raw) => Raw;
type Save = { format: string; version: number; sheet: string; name: string; values: Values; saved?: number };
/** A character that is not yet kept: the seed of its dice, and how often each part has been rolled again. */
type Draft = { seed: string; rerolls: Record<string, number> };
