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
