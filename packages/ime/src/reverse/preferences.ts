/** Mozc's costs count spellings, so they say little about which reading of a spelling is the usual one. */

import { isCounter, kindOf, Trait } from "@karakuri/ime-dictionary";
import type { Word } from "../word.ts";

const COSTS = {
  word: 1000,
  /** EDICT lacks this reading, or does not mark it as common. */
  unlisted: 1200,
  uncommon: 500,
  /** A piece of a count, which `findCounts` reads as a whole. */
  piece: 3000,
  outOfContext: 3000,
};

/** A word that is read one way between certain characters. */
interface Context {
  before: RegExp;
  after: RegExp;
  reading: string;
  otherwise?: string;
}

const CONTEXTS: Record<string, Context> = {
  何: { before: /$/, after: /^[だでとのてなら]/, reading: "なん", otherwise: "なに" },
  後: { before: /[ただ]$|(?<!そ)の$/, after: /^/, reading: "あと" },
  一日: { before: /月$/, after: /^/, reading: "ついたち", otherwise: "いちにち" },
  方: { before: /(?<![こそあど])の$|[たいだなるくすつむうぶ]$/, after: /^(が|へ|[にを]向)/, reading: "ほう" },
};

function isOutOfContext({ text, reading }: Word, line: string, start: number): boolean {
  const context = CONTEXTS[text];
  if (!context) return false;
  const fits =
    context.before.test(line.slice(0, start)) && context.after.test(line.slice(start + text.length));
  return reading !== (fits ? context.reading : (context.otherwise ?? reading));
}

/** What a word costs, beyond its dictionary cost, as the reading of the text at `start`. */
export function readingCost(word: Word, traits: number, line: string, start: number): number {
  const rarity = traits & Trait.common ? 0 : traits & Trait.listed ? COSTS.uncommon : COSTS.unlisted;
  const isPiece = kindOf(word.leftId) === "number" || isCounter(word.leftId);
  return (
    COSTS.word +
    rarity +
    (isPiece ? COSTS.piece : 0) +
    (isOutOfContext(word, line, start) ? COSTS.outOfContext : 0)
  );
}
