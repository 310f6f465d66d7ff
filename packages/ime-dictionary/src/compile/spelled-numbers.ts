import { toKanjiNumeral } from "../numerals.ts";
import { PartId } from "../parts-of-speech.ts";
import type { Entry } from "../source/words.ts";

/** Someone who types ご, and not 5, means 五. The entry keeps its ids and cost, which were counted on digits. */
export function withKanjiNumeral(entry: Entry): Entry {
  const digits =
    entry.leftId === PartId.digits && !/\d/.test(entry.reading) && /^\d+(?![\d.])/.exec(entry.text);
  if (!digits) return entry;
  return { ...entry, text: toKanjiNumeral(BigInt(digits[0])) + entry.text.slice(digits[0].length) };
}
