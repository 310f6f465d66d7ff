/** A reading, what it stands for, and a description that may be empty. */
export type Sign = [reading: string, text: string, description: string];

interface Penalties {
  /** What the first word of a line pays, by its left id. */
  startPenalties: number[];
  /** What the last word pays, by its right id. */
  endPenalties: number[];
}

/** The small tables that every conversion needs. */
export interface GrammarTables {
  /** A segment ends between two words if `splits[laterClasses[leftId]][earlierClasses[rightId]]` is "1". */
  segmenter: { earlierClasses: number[]; laterClasses: number[]; splits: string[] };
  /** The default romaji table, in the format that users export. */
  romaji: string;
}

export type WordClasses = [name: string, textEnding: string, readingEnding: string, id: number][];

/** At run time `singleKanji`, `symbols` and `emoji` are sorted by reading. */
export interface WordTables {
  /** The forms of each word class of a user dictionary. A class's first row is its plain form. */
  wordClasses: WordClasses;
  singleKanji: [reading: string, kanji: string][];
  symbols: Sign[];
  emoticons: Sign[];
  emoji: Sign[];
}

export interface KanjiTables {
  /** Old and variant forms, and at the same places the forms in use today. */
  oldForms: string;
  newForms: string;
  /** Kanji, under the reading that each most often has in compounds (its on'yomi). */
  onReadings: [reading: string, kanji: string][];
}

/** What `data/mozc-tables.json.br` holds. */
export interface MozcTables extends Penalties, GrammarTables, WordTables {
  /** Notes that tell homophones apart, with examples. */
  usageNotes: Sign[];
  /** Kanji that are other forms of each other, such as 國 and 国. */
  variants: [variant: string, original: string][];
}

type Row = [reading: string, ...rest: string[]];

export function sortedByReading<Each extends Row>(table: Each[]): Each[] {
  return table.toSorted(([a], [b]) => Number(a > b) - Number(a < b));
}

/** The rows of a table that is sorted by reading. */
export function rowsRead<Each extends Row>(table: Each[], reading: string): Each[] {
  let first = 0;
  for (let high = table.length; first < high; ) {
    const middle = (first + high) >> 1;
    if (table[middle][0] < reading) first = middle + 1;
    else high = middle;
  }
  let end = first;
  while (end < table.length && table[end][0] === reading) end++;
  return table.slice(first, end);
}
