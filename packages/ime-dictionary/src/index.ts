export { toHiragana, toKatakana } from "./kana.ts";
export type { Dictionary } from "./lexicon/dictionary.ts";
export { formsOf, type UserWord } from "./lexicon/inflection.ts";
export { NO_NODE, ROOT } from "./lexicon/reading-trie.ts";
export { rowsRead, type Sign } from "./lexicon/tables.ts";
/** @public ime-convert passes loadDictionary on to its users. */
export { loadDictionary, systemDictionary, systemUsage } from "./load.ts";
export { inMyriads, KANJI_DIGITS, MAX_NUMERAL, parseNumeral, toKanjiNumeral } from "./numerals.ts";
export { isCounter, isFunctional, isPartId, kindOf, PartId, type WordKind } from "./parts-of-speech.ts";
export type { Entry } from "./source/words.ts";
export { GramSource, LONGEST_GRAM } from "./usage/grams.ts";
export { RARITY_SHIFT, Trait, type Usage } from "./usage/usage.ts";
