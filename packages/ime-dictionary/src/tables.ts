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

export interface WordTables {
  /** The forms of each word class of a user dictionary. A class's first row is its plain form. */
  wordClasses: [name: string, textEnding: string, readingEnding: string, id: number][];
  singleKanji: [reading: string, kanji: string][];
  symbols: Sign[];
  emoticons: Sign[];
  emoji: Sign[];
}

/** What `data/mozc-tables.json.br` holds. */
export interface MozcTables extends Penalties, GrammarTables, WordTables {
  /** Notes that tell homophones apart, with examples. */
  usageNotes: Sign[];
}
