import { type ConnectionSections, Connections } from "./connections.ts";
import { toHiragana, toKatakana } from "./kana.ts";
import { PartId } from "./parts-of-speech.ts";
import { NO_NODE, ReadingTrie, type TrieSections } from "./reading-trie.ts";
import { sectionText } from "./sections.ts";
import type { Entry } from "./source/words.ts";
import { type SpellingSections, Spellings } from "./spellings.ts";
import type { GrammarTables, WordTables } from "./tables.ts";

/** How an entry is written. Most of the kana entries are told apart by this alone, with no text stored. */
export const Form = { spelled: 0, hiragana: 1, katakana: 2 } as const;
export const FORM_SHIFT = 14;
const PAIR_MASK = (1 << FORM_SHIFT) - 1;

export interface DictionarySections extends TrieSections, SpellingSections, ConnectionSections {
  /** For each entry, its form above the index of its pair of ids. */
  shapes: Uint16Array;
  costs: Uint16Array;
  openingCosts: Uint16Array;
  closingCosts: Uint16Array;
  pairLeftIds: Uint16Array;
  pairRightIds: Uint16Array;
  grammarJson: Uint8Array;
  wordTablesJson: Uint8Array;
}

const ALL_KANA = /^[ぁ-ゖァ-ヶー]+$/;

/** Mozc's dictionary in its run-time form. An entry is a number, and nothing is unpacked until it is asked for. */
export class Dictionary {
  readonly trie: ReadingTrie;
  readonly connections: Connections;
  readonly grammar: GrammarTables;
  readonly costs: Uint16Array;
  /** What a word costs at the start of a line, by its left id, and at the end, by its right id. */
  readonly openingCosts: Uint16Array;
  readonly closingCosts: Uint16Array;
  private readonly shapes: Uint16Array;
  private readonly spellings: Spellings;
  private wordTables?: WordTables;

  constructor(private readonly sections: DictionarySections) {
    this.trie = new ReadingTrie(sections);
    this.connections = new Connections(sections);
    this.grammar = JSON.parse(sectionText(sections.grammarJson));
    this.costs = sections.costs;
    this.openingCosts = sections.openingCosts;
    this.closingCosts = sections.closingCosts;
    this.shapes = sections.shapes;
    this.spellings = new Spellings(sections);
  }

  /** The tables that only candidate lists and user dictionaries need. */
  get tables(): WordTables {
    this.wordTables ??= JSON.parse(sectionText(this.sections.wordTablesJson)) as WordTables;
    return this.wordTables;
  }

  /** What each left id costs after a word with this right id, or at the start of a line. */
  costsAfter(rightId: number): Uint16Array {
    return rightId === PartId.edge ? this.openingCosts : this.connections.after(rightId);
  }

  leftId(entry: number): number {
    return this.sections.pairLeftIds[this.shapes[entry] & PAIR_MASK];
  }

  rightId(entry: number): number {
    return this.sections.pairRightIds[this.shapes[entry] & PAIR_MASK];
  }

  text(entry: number, reading: string): string {
    const form = this.shapes[entry] >> FORM_SHIFT;
    if (form === Form.spelled) return this.spellings.text(entry);
    return form === Form.hiragana ? reading : toKatakana(reading);
  }

  /** Unpacks an entry. Pass its reading if you have it, since finding that is the slow part. */
  entry(entry: number, reading: string = this.trie.readingOf(entry)): Entry {
    return {
      reading,
      text: this.text(entry, reading),
      leftId: this.leftId(entry),
      rightId: this.rightId(entry),
      cost: this.costs[entry],
    };
  }

  /** The entries with exactly this reading. */
  entriesRead(reading: string): number[] {
    const node = this.trie.find(reading);
    if (node === NO_NODE) return [];
    const entries: number[] = [];
    for (let entry = this.trie.firstEntry(node), end = this.trie.firstEntry(node + 1); entry < end; entry++) {
      entries.push(entry);
    }
    return entries;
  }

  /** The entries with exactly this text. Text that is all kana is taken to be read as it is written. */
  entriesWritten(text: string): number[] {
    if (!ALL_KANA.test(text)) return this.spellings.find(text);
    const reading = toHiragana(text);
    return this.entriesRead(reading).filter((entry) =>
      reading === text
        ? this.shapes[entry] >> FORM_SHIFT === Form.hiragana
        : this.text(entry, reading) === text,
    );
  }

  /** Whether a new segment starts between words with these ids. */
  splitsSegment(rightId: number, leftId: number): boolean {
    const { earlierClasses, laterClasses, splits } = this.grammar.segmenter;
    return splits[laterClasses[leftId]][earlierClasses[rightId]] === "1";
  }
}
