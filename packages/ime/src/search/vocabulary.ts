import { type Dictionary, type Entry, NO_NODE } from "@karakuri/ime-dictionary";
import { makeWord, NO_ENTRY, systemWord, type Word } from "../word.ts";
import type { Lattice } from "./lattice.ts";

const HIDDEN = 0x7fffffff;

/** The system dictionary with a user's additions, removals and changes of cost. */
export class Vocabulary {
  private readonly added = new Map<string, Word[]>();
  private readonly addedPrefixes = new Set<string>();
  private readonly hidden = new Set<string>();
  /** What each system entry costs beyond its listed cost. */
  private readonly surcharges: Int32Array;
  private readonly addedSurcharges = new Map<Word, number>();

  constructor(readonly dictionary: Dictionary) {
    this.surcharges = new Int32Array(dictionary.costs.length);
  }

  add(entry: Entry): Word {
    const word = makeWord(entry);
    const words = this.added.get(word.reading) ?? [];
    words.push(word);
    this.added.set(word.reading, words);
    for (let length = 1; length <= word.reading.length; length++)
      this.addedPrefixes.add(word.reading.slice(0, length));
    return word;
  }

  /** Sets what the words with this reading and text cost beyond their listed cost. */
  reprice(reading: string, text: string, surcharge: number): void {
    for (const word of this.wordsRead(reading)) {
      if (word.text !== text) continue;
      if (word.entry === NO_ENTRY) this.addedSurcharges.set(word, surcharge);
      else this.surcharges[word.entry] = surcharge;
    }
  }

  hide(reading: string, text: string): void {
    this.reprice(reading, text, HIDDEN);
    this.hidden.add(`${reading}\t${text}`);
  }

  hides(reading: string, text: string): boolean {
    return this.hidden.has(`${reading}\t${text}`);
  }

  /** A word's cost with its surcharge. */
  price(word: Word): number {
    return (
      word.cost +
      (word.entry === NO_ENTRY ? (this.addedSurcharges.get(word) ?? 0) : this.surcharges[word.entry])
    );
  }

  /** What a word costs as a whole line. */
  priceAlone(word: Word): number {
    const { dictionary } = this;
    return dictionary.openingCosts[word.leftId] + this.price(word) + dictionary.closingCosts[word.rightId];
  }

  shows(word: Word): boolean {
    return this.price(word) < HIDDEN / 2;
  }

  /** The added words whose reading starts with `prefix`. */
  addedWords(prefix = ""): Word[] {
    if (prefix !== "" && !this.addedPrefixes.has(prefix)) return [];
    const words: Word[] = [];
    for (const [reading, homophones] of this.added) if (reading.startsWith(prefix)) words.push(...homophones);
    return words.filter((word) => this.shows(word));
  }

  showsEntry(entry: number): boolean {
    return this.surcharges[entry] !== HIDDEN;
  }

  /** The words with exactly this reading. */
  wordsRead(reading: string): Word[] {
    const { dictionary } = this;
    const system = dictionary.entriesRead(reading).map((entry) => systemWord(dictionary, entry, reading));
    return [...(this.added.get(reading) ?? []), ...system].filter((word) => this.shows(word));
  }

  /** The trie node for one more character of a reading. */
  step(trieNode: number, code: number): number {
    return trieNode === NO_NODE ? NO_NODE : this.dictionary.trie.child(trieNode, code);
  }

  /** Whether a reading, which has reached `trieNode`, could be or begin a word. */
  continues(trieNode: number, reading: string): boolean {
    return trieNode !== NO_NODE || this.addedPrefixes.has(reading);
  }

  /** Adds a node for each word of `reading`, which is at `trieNode` of the dictionary's trie or not in it. */
  addNodes(lattice: Lattice, end: number, reading: string, trieNode: number, extraCost = 0): void {
    const { surcharges } = this;
    if (trieNode !== NO_NODE) {
      const { trie } = this.dictionary;
      for (
        let entry = trie.firstEntry(trieNode), last = trie.entriesEnd(trieNode, entry);
        entry < last;
        entry++
      ) {
        if (surcharges[entry] !== HIDDEN)
          lattice.addEntry(end, entry, reading, extraCost + surcharges[entry]);
      }
    }
    if (this.added.size === 0) return;
    for (const word of this.added.get(reading) ?? []) {
      if (this.shows(word)) lattice.addWord(end, word, extraCost + this.price(word) - word.cost);
    }
  }
}
