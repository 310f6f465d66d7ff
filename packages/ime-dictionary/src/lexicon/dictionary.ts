import { KATAKANA_SHIFT, toKatakana } from "../kana.ts";
import { PartId } from "../parts-of-speech.ts";
import { sectionText } from "../sections.ts";
import type { Entry } from "../source/words.ts";
import { type ConnectionSections, Connections } from "./connections.ts";
import { NO_NODE, ReadingTrie, ROOT, type TrieSections } from "./reading-trie.ts";
import { type SpellingSections, Spellings } from "./spellings.ts";
import type { GrammarTables, KanjiTables, WordTables } from "./tables.ts";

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
  kanjiTablesJson: Uint8Array;
}

const isKatakana = (code: number): boolean => code >= 0x30a1 && code <= 0x30f6;
const isHiragana = (code: number): boolean => code >= 0x3041 && code <= 0x3096;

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
  private kanjiTables?: KanjiTables;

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

  /** The tables that only the reading of text needs. */
  get kanji(): KanjiTables {
    this.kanjiTables ??= JSON.parse(sectionText(this.sections.kanjiTablesJson)) as KanjiTables;
    return this.kanjiTables;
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

  /** Whether an entry is written as its reading, all in hiragana or all in katakana. */
  isKana(entry: number): boolean {
    return this.shapes[entry] >> FORM_SHIFT !== Form.spelled;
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

  /** The entries with exactly this text. */
  entriesWritten(text: string): number[] {
    const entries: number[] = [];
    this.findWritten(text, 0, text.length, (entry, end) => {
      if (end === text.length) entries.push(entry);
    });
    return entries;
  }

  /** Visits each entry that is written as `text` is from `start` to some `end` up to `limit`. */
  findWritten(text: string, start: number, limit: number, visit: (entry: number, end: number) => void): void {
    const { trie, shapes } = this;
    this.spellings.findPrefixes(text, start, limit, visit);
    // The entries that are their reading in one kind of kana have no text, and are found by that reading.
    let hasHiragana = false;
    let hasKatakana = false;
    for (let end = start + 1, node = ROOT; end <= limit; end++) {
      const code = text.charCodeAt(end - 1);
      hasHiragana ||= isHiragana(code);
      hasKatakana ||= isKatakana(code);
      node = trie.child(node, isKatakana(code) ? code - KATAKANA_SHIFT : code);
      if (node === NO_NODE || (hasHiragana && hasKatakana)) return;
      const form = hasKatakana ? Form.katakana : Form.hiragana;
      for (let entry = trie.firstEntry(node), last = trie.entriesEnd(node, entry); entry < last; entry++) {
        if (shapes[entry] >> FORM_SHIFT === form) visit(entry, end);
      }
    }
  }

  /** Whether a new segment starts between words with these ids. */
  splitsSegment(rightId: number, leftId: number): boolean {
    const { earlierClasses, laterClasses, splits } = this.grammar.segmenter;
    return splits[laterClasses[leftId]][earlierClasses[rightId]] === "1";
  }
}
