import { InputError } from "@karakuri/core";
import { type Layout, looksNumeric, type Row } from "@karakuri/table";
import type { Method, Sighting } from "../model.ts";
import { rangeOf } from "./ranges.ts";

const PHRASE_END = /[\t,;，；、]/;
/** What clings to a word in a sentence, or round a cell. */
const CLINGING = /^["“‘([「『（]+|(?<![."”’)\]」』）!?！？:…。])[."”’)\]」』）!?！？:…。]+$/g;
const HAS_CLINGING = /[."“”‘’()[\]「」『』（）!?！？:…。]/;
/** Japanese has no spaces, so a sentence shows by a particle between words. A name such as ピカチュウ has none. */
export const JAPANESE_SENTENCE = /[\p{sc=Han}\p{sc=Katakana}ー][はがをにでとのもへ]\p{L}/u;

let segmenter: Intl.Segmenter | undefined;

function wordsOfSentence(sentence: string): string[] {
  segmenter ??= new Intl.Segmenter("ja", { granularity: "word" });
  const words: string[] = [];
  // Each segment holds a copy of its text, so a long one goes in parts.
  for (const part of sentence.match(/[^。！？]{1,200}/gu) ?? [])
    for (const { segment, isWordLike } of segmenter.segment(part)) if (isWordLike) words.push(segment);
  return words;
}

/** Each word of free text. Between commas or tabs, a phrase that `isFeature` knows stays whole. */
export function wordsIn(text: string, isFeature?: (phrase: string) => boolean): Sighting[] {
  const hasClinging = HAS_CLINGING.test(text);
  const hasSentence = JAPANESE_SENTENCE.test(text);
  const bare = (word: string): string =>
    hasClinging && !isFeature?.(word) ? word.replace(CLINGING, "") : word;
  const sightings: Sighting[] = [];
  for (const phrase of text.split(PHRASE_END)) {
    const words = phrase.match(/\S+/g) ?? [];
    const isWhole = words.length > 1 && isFeature?.(bare(phrase.trim()));
    for (const word of isWhole ? [phrase.trim()] : words) {
      const feature = bare(word);
      if (hasSentence && JAPANESE_SENTENCE.test(feature) && !isFeature?.(feature)) {
        for (const part of wordsOfSentence(feature)) sightings.push({ feature: part, count: 1 });
      } else if (feature !== "") sightings.push({ feature, count: 1 });
    }
  }
  return sightings;
}

/** A column of a table that holds evidence. */
export interface EvidenceColumn {
  name: string;
  /** `value`: a category. `count`: how often the feature that the column is named for occurs. */
  holds: "value" | "count" | "words";
  /** If its values are measurements, where one range of them ends and the next begins. */
  cuts?: number[];
}

/** A column with more words than this among its numbers is one of codes, such as tickets. */
const MOST_BAD_SHARE = 0.1;

export function describeColumn(name: string, cells: string[], method: Method): EvidenceColumn {
  if (method === "categorical") return { name: name.replaceAll("=", ":"), holds: "value" };
  // A bad cell must not turn a column of counts into one of words.
  const filled = cells.filter(Boolean);
  const bad = filled.filter((cell) => !looksNumeric(cell)).length;
  const isCount = filled.length > bad && bad <= Math.max(1, filled.length * MOST_BAD_SHARE);
  return { name, holds: isCount ? "count" : "words" };
}

export function checkWidth({ cells, line }: Row, width: number): void {
  if (cells.length !== width)
    throw new InputError(`the row has ${cells.length} cells; expected ${width}`, { line });
}

/** What a row shows. `columns[i]` describes its cell i, if that holds evidence. An empty cell shows nothing. */
export function sightingsInRow(
  row: Row,
  columns: (EvidenceColumn | undefined)[],
  layout: Layout,
): Sighting[] {
  checkWidth(row, columns.length);
  const sightings: Sighting[] = [];
  columns.forEach((column, i) => {
    const cell = row.cells[i];
    if (!column || cell === "") return;
    if (column.cuts && looksNumeric(cell)) {
      const range = rangeOf(layout.at(i, column.name).number(row), column.cuts);
      sightings.push({ feature: `${column.name}=${range}`, count: 1 });
    } else if (column.holds === "value") sightings.push({ feature: `${column.name}=${cell}`, count: 1 });
    else if (column.holds === "count")
      sightings.push({ feature: column.name, count: layout.at(i, column.name).number(row, { min: 0 }) });
    else for (const word of wordsIn(cell)) sightings.push(word);
  });
  return sightings;
}
