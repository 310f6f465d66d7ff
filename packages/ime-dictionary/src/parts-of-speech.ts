/** Mozc numbers its 2,655 parts of speech in the order of their names, so each kind is a range of ids. */

export const PartId = {
  /** The start and the end of a line. */
  edge: 0,
  /** The う of 行こう. */
  volitional: 35,
  /** Also stands for unknown text. */
  verbalNoun: 1837,
  noun: 1847,
  surname: 1919,
  /** The さん and 様 after a name. */
  honorific: 1993,
  counter: 2004,
  digits: 2037,
  kanjiNumeral: 2039,
  symbol: 2634,
} as const;

const KIND_STARTS = [
  [0, "edge"],
  [1, "interjection"],
  [12, "adverb"],
  [29, "auxiliary"],
  [268, "particle"],
  [430, "auxiliary"],
  [573, "verb"],
  [853, "dependentVerb"],
  [1837, "noun"],
  [1895, "pronoun"],
  [1905, "noun"],
  [1916, "name"],
  [1926, "noun"],
  [1932, "suffix"],
  [2036, "number"],
  [2049, "dependentNoun"],
  [2189, "auxiliary"],
  [2384, "adjective"],
  [2466, "dependentAdjective"],
  [2584, "interjection"],
  [2586, "conjunction"],
  [2589, "prefix"],
  [2633, "symbol"],
  [2639, "adnominal"],
  [2652, "noun"],
] as const;

export type WordKind = (typeof KIND_STARTS)[number][1];

const ID_COUNT = 2655;
const KINDS = new Array<WordKind>(ID_COUNT);
for (const [start, kind] of KIND_STARTS) KINDS.fill(kind, start);

export function kindOf(id: number): WordKind {
  return KINDS[id];
}

const COUNTER_IDS = { first: PartId.counter, last: 2011 };

/** Whether words of this id are the suffixes that follow a number: 本, 円, 時間. */
export function isCounter(id: number): boolean {
  return id >= COUNTER_IDS.first && id <= COUNTER_IDS.last;
}

export function isPartId(id: number): boolean {
  return Number.isInteger(id) && id >= 0 && id < ID_COUNT;
}

const FUNCTIONAL: ReadonlySet<WordKind> = new Set([
  "auxiliary",
  "particle",
  "dependentVerb",
  "dependentNoun",
  "dependentAdjective",
  "symbol",
]);

/** Whether words of this id do a job in the grammar and carry no subject matter of their own. */
export function isFunctional(id: number): boolean {
  return FUNCTIONAL.has(KINDS[id]);
}
