/** Decodes the connection matrix and the small sections of Mozc's image. */

import type { MozcTables } from "../../packages/ime-dictionary/src/lexicon/tables.ts";
import { bitAt, type Image, readRows, readStrings } from "./mozc-image.ts";

/** The cost of each pair of ids, row by row. A row stores only the cells that differ from its default. */
export function readMatrix(section: Buffer): Uint16Array {
  const size = section.readUInt16LE(4);
  const groupBytes = Math.ceil(size / 8 / 32) * 4;
  const matrix = new Uint16Array(size * size);
  let at = 8 + Math.ceil(size / 2) * 4;
  for (let row = 0; row < size; row++) {
    const groups = section.subarray(at + 4);
    const masks = groups.subarray(groupBytes);
    const values = masks.subarray(section.readUInt16LE(at));
    const fallback = section.readUInt16LE(8 + 2 * row);
    for (let column = 0, mask = -1, value = 0; column < size; column++) {
      const inGroup = bitAt(groups, column >> 3);
      if (inGroup && column % 8 === 0) mask++;
      const stored = inGroup && bitAt(masks, 8 * mask + (column % 8));
      matrix[row * size + column] = stored ? values.readUInt16LE(2 * value++) : fallback;
    }
    at += 4 + groupBytes + section.readUInt16LE(at) + section.readUInt16LE(at + 2);
  }
  return matrix;
}

/** The default romaji table lies in the program as a C string. */
function readRomajiTable(program: Buffer): string {
  const start = program.indexOf("\0-\tー\n") + 1;
  return program.toString("utf8", start, program.indexOf(0, start));
}

/** Rows that start with a reading, a text and perhaps a description, all as indexes of strings. */
function readSigns(
  image: Image,
  name: string,
  columns: number,
  description: number,
): [string, string, string][] {
  const strings = readStrings(image[`${name}_string`]);
  return readRows(image[`${name}_token`], 4, columns).map((row) => [
    strings[row[0]],
    strings[row[1]],
    strings[row[description]],
  ]);
}

function readSegmenter(image: Image): MozcTables["segmenter"] {
  const leftClasses = readRows(image.segmenter_ltable, 2, 1).flat();
  const rightClasses = readRows(image.segmenter_rtable, 2, 1).flat();
  const splits = Array.from({ length: Math.max(...rightClasses) + 1 }, (_, right) => {
    const width = Math.max(...leftClasses) + 1;
    return Array.from({ length: width }, (_, left) =>
      Number(bitAt(image.segmenter_bitarray, left + width * right)),
    );
  });
  return {
    earlierClasses: leftClasses,
    laterClasses: rightClasses,
    splits: splits.map((row) => row.join("")),
  };
}

export function readTables(image: Image, program: Buffer): MozcTables {
  const penalties = readRows(image.bdry, 2, 2);
  const classStrings = readStrings(image.user_pos_string);
  const kanjiStrings = readStrings(image.single_kanji_string);
  const variantStrings = readStrings(image.single_kanji_variant_string);
  return {
    startPenalties: penalties.map(([start]) => start),
    endPenalties: penalties.map(([, end]) => end),
    segmenter: readSegmenter(image),
    romaji: readRomajiTable(program),
    wordClasses: readRows(image.user_pos_token, 2, 4).map(([name, text, reading, id]) => [
      classStrings[name],
      classStrings[text],
      classStrings[reading],
      id,
    ]),
    singleKanji: readRows(image.single_kanji_token, 4, 2).map(([reading, kanji]) => [
      kanjiStrings[reading],
      kanjiStrings[kanji],
    ]),
    symbols: readSigns(image, "symbol", 6, 2),
    emoticons: readSigns(image, "emoticon", 6, 2),
    emoji: readSigns(image, "emoji", 7, 3),
    usageNotes: readUsageNotes(image),
    variants: readRows(image.single_kanji_variant_token, 4, 3).map(([variant, original]) => [
      variantStrings[variant],
      variantStrings[original],
    ]),
  };
}

/** The table holds stems; a note is filed under the word's plain form. */
function readUsageNotes(image: Image): MozcTables["usageNotes"] {
  const strings = readStrings(image.usage_string_array);
  const endings = readRows(image.usage_base_conjugation_suffix, 4, 2);
  return readRows(image.usage_item_array, 4, 5).map(([, reading, text, conjugation, note]) => [
    strings[reading] + strings[endings[conjugation][1]],
    strings[text] + strings[endings[conjugation][0]],
    strings[note],
  ]);
}
