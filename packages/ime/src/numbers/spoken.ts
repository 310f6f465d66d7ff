/**
 * Numbers spelled out in kana. The dictionary has only their pieces, and its costs let にじゅうご fall apart
 * into 二重 and 五. A run that obeys the order of places and the sound changes is almost surely one number.
 */

import { PartId, toKanjiNumeral } from "@karakuri/ime-dictionary";
import { literalWord, type Word } from "../word.ts";
import { MYRIAD, PLACES } from "./places.ts";

interface Piece {
  reading: string;
  /** 1, 10, 100 or 1000 for a digit in its place; 10,000 and up for 万, 億 and 兆. */
  place: number;
  digit: number;
}

/** By the number of kanji in the numeral. Short ones have many homophones: せんご is seldom 千五. */
const COSTS = { single: 2500, round: 3700, short: 4500, long: 3000 };
const SHORT_KANJI = 2;

function withGeminates(reading: string, place: number): string[] {
  if (place === 10) return [reading, reading.replace(/う$/, "っ"), reading.replace(/ゅう$/, "っ")];
  return place === 100 ? [reading, reading.replace(/く$/, "っ")] : [reading];
}

const PIECES_BY_INITIAL = new Map<string, Piece[]>();
for (const [place, readings] of PLACES) {
  readings.forEach((forms, i) => {
    for (const reading of forms.flatMap((form) => withGeminates(form, place))) {
      PIECES_BY_INITIAL.set(reading[0], [
        ...(PIECES_BY_INITIAL.get(reading[0]) ?? []),
        { reading, place, digit: i + 1 },
      ]);
    }
  });
}

/** A number as far as it has been read. */
interface Progress {
  end: number;
  total: number;
  /** The value since the last 万, 億 or 兆. */
  group: number;
  /** The next digit's place, and the next myriad's, must be lower than these. */
  place: number;
  myriad: number;
}

function advance(from: Progress, { reading, place, digit }: Piece): Progress | undefined {
  const end = from.end + reading.length;
  if (place < MYRIAD)
    return place < from.place ? { ...from, end, group: from.group + digit * place, place } : undefined;
  if (from.group === 0 || place >= from.myriad) return undefined;
  return { end, total: from.total + from.group * place, group: 0, place: MYRIAD, myriad: place };
}

/** Calls `add` with each numeral whose reading starts at `start` and ends by `limit`. */
export function findSpokenNumbers(
  text: string,
  start: number,
  limit: number,
  add: (word: Word) => void,
): void {
  const visit = (from: Progress): void => {
    for (const piece of PIECES_BY_INITIAL.get(text[from.end]) ?? []) {
      const to = text.startsWith(piece.reading, from.end) ? advance(from, piece) : undefined;
      if (!to || to.end > limit) continue;
      addNumeral(text.slice(start, to.end), to, add);
      visit(to);
    }
  };
  if (PIECES_BY_INITIAL.has(text[start]))
    visit({ end: start, total: 0, group: 0, place: MYRIAD, myriad: Infinity });
}

function addNumeral(reading: string, { total, group, place }: Progress, add: (word: Word) => void): void {
  // 百に and 一万に are far likelier a round number and a particle than 102 and 10,002.
  const endsInParticle = reading.endsWith("に") && place === 1 && group % 100 < 10;
  const value = total + group;
  // The dictionary has the digits, but their forms in っ, and 十, 百 and 千, only as dear pieces of larger numbers.
  if (value < 10 && !reading.endsWith("っ")) return;
  const text = toKanjiNumeral(BigInt(value));
  const cost = costOf(text, endsInParticle);
  add(literalWord(text, PartId.digits, cost, reading));
}

function costOf(numeral: string, endsInParticle: boolean): number {
  if (numeral.length === 1) return COSTS.single;
  if (numeral.length > SHORT_KANJI) return endsInParticle ? COSTS.short : COSTS.long;
  return numeral.endsWith("十") ? COSTS.round : COSTS.short;
}
