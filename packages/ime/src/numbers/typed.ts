/** Numbers typed in digits and kana, as 2まん5せん is. The dictionary's costs would read it as 2, 満 and 5千. */

import { PartId } from "@karakuri/ime-dictionary";
import { matchAt, NUMBER } from "../search/nodes.ts";
import { makeWord, type Word } from "../word.ts";

const PLACE = /[ひびぴ]ゃく|[せぜ]ん|まん|おく|ちょう(?=[0-9０-９えど])/y;
const PLACE_KANJI: Record<string, string> = {
  ひ: "百",
  び: "百",
  ぴ: "百",
  せ: "千",
  ぜ: "千",
  ま: "万",
  お: "億",
  ち: "兆",
};
/** Counters that 3 voices, and that the dictionary lists only in their plain form. */
const VOICED_COUNTERS = Object.entries({ がい: "階", げん: "軒", ぞく: "足" });
const MAX_PIECES = 12;
const COSTS = { number: 3500, voicedCounter: 6000 };

/** Calls `add` with each such number that `rest` begins with. Digits alone are left to `addLiterals`. */
export function findTypedNumbers(rest: string, add: (word: Word) => void): void {
  const digits = matchAt(NUMBER, rest, 0);
  if (!digits) return;
  const offer = (reading: string, text: string, rightId: number, cost: number): void =>
    add(makeWord({ reading, text, leftId: PartId.digits, rightId, cost }));
  for (const [reading, text] of /[3３]$/.test(digits) ? VOICED_COUNTERS : []) {
    if (rest.startsWith(reading, digits.length))
      offer(digits + reading, digits + text, PartId.counter, COSTS.voicedCounter);
  }
  let [reading, text] = [digits, digits];
  for (let pieces = 0; pieces < MAX_PIECES; pieces++) {
    const place = matchAt(PLACE, rest, reading.length);
    const piece = place ?? matchAt(NUMBER, rest, reading.length);
    if (!piece) return;
    reading += piece;
    text += place ? PLACE_KANJI[place[0]] : piece;
    // Without a myriad, せん is as often 戦 or the start of 選手, which the dictionary weighs well.
    if (/[万億兆]/.test(text) || /ゃく$|ぜん$/.test(reading))
      offer(reading, text, PartId.digits, COSTS.number);
  }
}
