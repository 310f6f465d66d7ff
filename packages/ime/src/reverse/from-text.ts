import { type Entry, kindOf, PartId, type Usage } from "@karakuri/ime-dictionary";
import type { Direction } from "../search/decoder.ts";
import type { Lattice } from "../search/lattice.ts";
import { addLiterals, type Clause, isReadingCode, writtenLimit } from "../search/nodes.ts";
import type { Vocabulary } from "../search/vocabulary.ts";
import { literalWord, makeWord, type Word } from "../word.ts";
import { type Expected, expectedReadings } from "./contexts.ts";
import { findCounts } from "./counts.ts";
import type { Kanji } from "./kanji.ts";
import { contextCost, readingCost } from "./preferences.ts";

const COSTS = {
  /** Dearer than any word, and cheaper than leaving the kanji unread. */
  singleKanji: 20000,
  /** Two kanji that no word covers are likelier a compound than two words. */
  unknownCompound: 11000,
  /** A reading that a rule asks for, in case the dictionary lacks it. */
  expected: 6000,
  /** A word whose reading the user has set. One of a single character must not break up longer words. */
  preferred: 500,
  preferredCharacter: 4000,
};

/** Kana and signs stay as they are written, even where a user types them by a name: やじるし for →. */
function needsReading({ text, leftId }: Word): boolean {
  return kindOf(leftId) !== "symbol" && /(?!々)[\p{Script=Han}\p{Script=Latin}]/u.test(text);
}

/** 家 after a surname is け, though the dictionary has a shop in や for nearly every one. */
function familyOf({ reading, text, leftId, cost }: Entry): Word {
  return makeWord({ reading: `${reading}け`, text: `${text}家`, leftId, rightId: PartId.noun, cost });
}

/** From text to kana. The `preferred` words replace the dictionary's readings of their texts. */
export class FromText implements Direction {
  private readonly addedByInitial = new Map<string, Word[]>();
  /** The clause being read, its text with today's forms of the kanji, and the readings that rules ask for. */
  private current = { text: "", modern: "", expected: new Map<number, Expected>() };

  constructor(
    private readonly lattice: Lattice,
    private readonly vocabulary: Vocabulary,
    private readonly kanji: Kanji,
    private readonly preferred: ReadonlySet<Word>,
    private readonly usage: Usage,
  ) {
    for (const word of vocabulary.addedWords().filter(needsReading)) {
      const alike = this.addedByInitial.get(word.text[0]);
      if (alike) alike.push(word);
      else this.addedByInitial.set(word.text[0], [word]);
    }
  }

  covered(word: Word): string {
    return word.text;
  }

  addNodes(clause: Clause, start: number): void {
    const { lattice } = this;
    const { text } = clause;
    if (text !== this.current.text) {
      const modern = this.kanji.inNewForms(text);
      this.current = { text, modern, expected: expectedReadings(modern) };
    }
    const { modern, expected } = this.current;
    const settled = this.addUserWords(clause, start);
    this.addEntries(clause, text, start, settled);
    if (modern !== text) this.addEntries(clause, modern, start, settled);
    addLiterals(lattice, clause, start);
    if (isReadingCode(text.charCodeAt(start))) return;
    const add = (word: Word): void => {
      const end = start + word.text.length;
      if (!settled.includes(end)) lattice.addWord(clause.resume(end), word);
    };
    findCounts(lattice.dictionary, modern, start, add);
    const guess = (written: string, reading: string | undefined, cost: number): void => {
      if (reading) add(literalWord(written, PartId.noun, cost, reading));
    };
    const wanted = expected.get(start);
    if (wanted) guess(modern.slice(start, wanted.end), wanted.reading, COSTS.expected);
    const character = String.fromCodePoint(modern.codePointAt(start) as number);
    guess(character, this.kanji.onReading(modern, start), COSTS.singleKanji);
    guess(modern.slice(start, start + 2), this.kanji.pairReading(modern, start), COSTS.unknownCompound);
  }

  /** Returns the offsets at which a preferred word ends. */
  private addUserWords(clause: Clause, start: number): number[] {
    const settled: number[] = [];
    for (const word of this.addedByInitial.get(clause.text[start]) ?? []) {
      if (!clause.text.startsWith(word.text, start)) continue;
      const end = start + word.text.length;
      let { cost } = word;
      if (this.preferred.has(word)) {
        cost = word.text.length > 1 ? COSTS.preferred : COSTS.preferredCharacter;
        settled.push(end);
      }
      this.lattice.addWord(clause.resume(end), word, cost - word.cost);
    }
    return settled;
  }

  private addEntries(clause: Clause, text: string, start: number, settled: number[]): void {
    const { lattice, vocabulary, usage } = this;
    const { dictionary } = vocabulary;
    dictionary.findWritten(text, start, writtenLimit(clause, start), (entry, end) => {
      if (settled.includes(end) || !vocabulary.showsEntry(entry)) return;
      if (dictionary.isKana(entry))
        return lattice.addEntry(clause.resume(end), entry, text.slice(start, end));
      const cost =
        readingCost(dictionary, usage, entry) +
        contextCost(dictionary, entry, start, end, this.current.expected);
      lattice.addEntry(clause.resume(end), entry, undefined, cost);
      if (text[end] === "家" && end - start > 1 && dictionary.leftId(entry) === PartId.surname) {
        lattice.addWord(clause.resume(end + 1), familyOf(dictionary.entry(entry)), cost);
      }
    });
  }
}
