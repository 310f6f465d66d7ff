/** @public ime-convert passes these on to its users. */
export {
  kindOf,
  loadDictionary,
  toHiragana,
  toKatakana,
  type UserWord,
  type WordKind,
} from "@karakuri/ime-dictionary";
export {
  type Appraisal,
  Converter,
  type ConverterOptions,
  type Segment,
} from "./converter.ts";
export { normalizeKana, normalizeReading, toFullWidth, toHalfWidth } from "./normalize.ts";
export type { Prediction } from "./prediction.ts";
export type { Candidate } from "./rewriters/rewriter.ts";
export { isEnglish, type Slot, slotsOf } from "./romaji/ambiguity.ts";
export { Composer } from "./romaji/composer.ts";
export { defaultRomajiTable, RomajiTable } from "./romaji/table.ts";
export { readUserDictionary } from "./user/dictionary.ts";
export { type Model, readModel, writeModel } from "./user/model.ts";
export { readingOf, textOf, type Word } from "./word.ts";
