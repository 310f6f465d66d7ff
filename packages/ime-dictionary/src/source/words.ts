import { toKatakana } from "../kana.ts";
import { packSections, sectionText, textSection, unpackSections } from "../sections.ts";

/** One line of Mozc's dictionary. */
export interface Entry {
  reading: string;
  text: string;
  /** The part of speech that the word shows to the one before it. */
  leftId: number;
  /** The part of speech that it shows to the one after. The two differ for compounds. */
  rightId: number;
  /** About -500 ln p. */
  cost: number;
}

/** Entries column by column, which compresses better than rows. */
interface Columns {
  /** For each entry, how much of the reading before it is kept, */
  sharedLengths: Uint8Array;
  /** and a line with the rest. */
  readings: Uint8Array;
  texts: Uint8Array;
  leftIds: Uint16Array;
  /** Exclusive-or with the left id, so mostly zero. */
  rightIds: Uint16Array;
  costs: Uint16Array;
}

const AS_HIRAGANA = "";
const AS_KATAKANA = "\t";

function sharedLength(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

function abbreviate({ reading, text }: Entry): string {
  if (text === reading) return AS_HIRAGANA;
  return text === toKatakana(reading) ? AS_KATAKANA : text;
}

function expand(reading: string, text: string): string {
  if (text === AS_HIRAGANA) return reading;
  return text === AS_KATAKANA ? toKatakana(reading) : text;
}

/** `entries` must be sorted by reading. */
export function packEntries(entries: Entry[]): Uint8Array {
  const shared = entries.map(({ reading }, i) =>
    i === 0 ? 0 : sharedLength(entries[i - 1].reading, reading),
  );
  return packSections<Columns>({
    sharedLengths: Uint8Array.from(shared),
    readings: textSection(entries.map(({ reading }, i) => reading.slice(shared[i])).join("\n")),
    texts: textSection(entries.map(abbreviate).join("\n")),
    leftIds: Uint16Array.from(entries, ({ leftId }) => leftId),
    rightIds: Uint16Array.from(entries, ({ leftId, rightId }) => leftId ^ rightId),
    costs: Uint16Array.from(entries, ({ cost }) => cost),
  });
}

export function unpackEntries(file: Uint8Array): Entry[] {
  const { sharedLengths, readings, texts, leftIds, rightIds, costs } = unpackSections<Columns>(file);
  const textLines = sectionText(texts).split("\n");
  let reading = "";
  return sectionText(readings)
    .split("\n")
    .map((rest, i) => {
      reading = reading.slice(0, sharedLengths[i]) + rest;
      const text = expand(reading, textLines[i]);
      return { reading, text, leftId: leftIds[i], rightId: leftIds[i] ^ rightIds[i], cost: costs[i] };
    });
}
