/** Mozc's costs count spellings, so they say little about which reading of a spelling is the usual one. */

import { type Dictionary, isCounter, kindOf, Trait, type Usage } from "@karakuri/ime-dictionary";
import type { Expected } from "./contexts.ts";

const COSTS = {
  word: 1000,
  /** EDICT lacks this reading, or does not mark it as common. */
  unlisted: 1500,
  uncommon: 500,
  /** A piece of a count, which `findCounts` reads as a whole. */
  piece: 3000,
  outOfContext: 5000,
};

/** What an entry costs beyond its dictionary cost, as the reading of its text. */
export function readingCost(dictionary: Dictionary, usage: Usage, entry: number): number {
  const traits = usage.traits[entry];
  const leftId = dictionary.leftId(entry);
  const rarity = traits & Trait.common ? 0 : traits & Trait.listed ? COSTS.uncommon : COSTS.unlisted;
  const isPiece = kindOf(leftId) === "number" || isCounter(leftId);
  return COSTS.word + rarity + (isPiece ? COSTS.piece : 0);
}

/** What an entry from `start` to `end` costs for going against the readings that are expected within it. */
export function contextCost(
  dictionary: Dictionary,
  entry: number,
  start: number,
  end: number,
  expected: Map<number, Expected>,
): number {
  for (let at = start; at < end && expected.size > 0; at++) {
    const wanted = expected.get(at);
    if (!wanted || wanted.end > end) continue;
    const isWhole = at === start && wanted.end === end;
    // A word such as 最後 or 人形 is read as it is listed. A phrase is only as good as its parts.
    if (!isWhole && dictionary.leftId(entry) === dictionary.rightId(entry)) continue;
    const reading = dictionary.trie.readingOf(entry);
    if (isWhole ? reading !== wanted.reading : !reading.includes(wanted.reading)) return COSTS.outOfContext;
  }
  return 0;
}
