/** How a word sounds, where its kana do not say: the particles は, へ and を, and which vowels are long. */

import { kindOf, PartId } from "@karakuri/ime-dictionary";
import type { Word } from "../word.ts";
import type { RubyPiece } from "./furigana.ts";
import type { Kanji } from "./kanji.ts";

/** A vowel that lengthens the one before. いい and えい are by custom written as two, and 湖 is みず and うみ. */
const LENGTHENING =
  /(?<=[あかがさざただなはばぱまやらわゃぁ])あ|(?<=[うくぐすずつづぬふぶぷむゆるゅぅゔ])う(?!(?<=みずう)み)|(?<=[えけげせぜてでねへべぺめれぇ])え|(?<=[おこごそぞとどのほぼぽもよろょぉ])[うお]/g;
const PARTICLE_SOUNDS: Record<string, string> = { は: "わ", へ: "え", を: "お" };
/** Words that end in the particle は: こんにちは, では, あるいは, 実は. Laughter does not. */
const CLOSING_WA = /(?<![はあわアハワ]|^)は$/;
const KINDS_WITH_WA = /^(particle|conjunction|interjection|adverb)$/;

/**
 * How many of the kanji get a reading that they are not known to have, at best, when `reading` is shared
 * among them. With `cut`, one of them must end there.
 */
function misfits(characters: string[], reading: string, kanji: Kanji, cut = 0): number {
  let costs = [0];
  for (const character of characters) {
    const next = new Array<number>(reading.length + 1).fill(Infinity);
    costs.forEach((cost, start) => {
      const limit = start < cut ? cut : reading.length;
      for (let end = start + 1; end <= limit; end++) {
        next[end] = Math.min(next[end], cost + Number(!kanji.isRead(character, reading.slice(start, end))));
      }
    });
    costs = next;
  }
  return costs[reading.length];
}

/** Whether the kana at `offset` of a piece's reading begins a kanji, as the う of 井上 and of 小売 does. */
function beginsKanji({ text, reading }: Required<RubyPiece>, offset: number, kanji: Kanji): boolean {
  const characters = [...text];
  const begins = (character: string): boolean =>
    [1, 2, 3, 4].some((length) => kanji.isRead(character, reading.slice(offset, offset + length)));
  if (!characters.slice(1).some(begins)) return false;
  const withCut = misfits(characters, reading, kanji, offset);
  return withCut < Math.min(misfits(characters, reading, kanji, offset + 1), characters.length);
}

/** Whether the vowel at `offset` of a word's reading belongs to another morpheme than the kana before it. */
function beginsMorpheme(word: Word, pieces: RubyPiece[], offset: number, kanji: Kanji): boolean {
  // The う of 思う and 食う is an ending.
  if (offset === word.reading.length - 1 && /^(verb|dependentVerb)$/.test(kindOf(word.rightId))) return true;
  let start = 0;
  for (const { text, reading } of pieces) {
    if (offset === start) return reading !== undefined;
    const end = start + (reading ?? text).length;
    if (offset < end) return reading !== undefined && beginsKanji({ text, reading }, offset - start, kanji);
    start = end;
  }
  return false;
}

/** The reading of one morpheme as it is spoken, with ー for a long vowel. It is as long as the reading. */
export function pronounce(word: Word, pieces: RubyPiece[], kanji: Kanji): string {
  const { reading, text, leftId, rightId } = word;
  const kind = kindOf(rightId);
  // The う of 行こう and でしょう.
  if (leftId === PartId.volitional && reading === "う") return "ー";
  if (kind === "particle" && Object.hasOwn(PARTICLE_SOUNDS, reading)) return PARTICLE_SOUNDS[reading];
  let lastLong = -2;
  const sound = reading.replace(LENGTHENING, (vowel, offset: number) => {
    if (offset === lastLong + 1 || beginsMorpheme(word, pieces, offset, kanji)) return vowel;
    lastLong = offset;
    return "ー";
  });
  const endsInWa = KINDS_WITH_WA.test(kind) && CLOSING_WA.test(text);
  return (endsInWa ? `${sound.slice(0, -1)}わ` : sound).replaceAll("を", "お");
}
