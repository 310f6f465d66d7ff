import { type Dictionary, rowsRead } from "@karakuri/ime-dictionary";

/** Mozc's table has a few stray ASCII characters among its kanji. */
const kanjiIn = (row: string): string[] => row.match(/\P{ASCII}/gu) ?? [];

/** The kanji that can be read so on their own, commonest first. */
export function singleKanji({ tables }: Dictionary, reading: string): string[] {
  return kanjiIn(rowsRead(tables.singleKanji, reading)[0]?.[1] ?? "");
}
