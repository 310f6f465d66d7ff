import { InputError, pastLimit, quote } from "@karakuri/core";
import { endsOf, FATAL_LETTER, type HouseRules, normalise } from "./letters.ts";

const MAX_WORDS = 1_000_000;
const MAX_LETTERS = 2000;

/** A word as a list gives it. */
export interface Entry {
  text: string;
  /** In kana, for a word that starts or ends in kanji. */
  reading?: string;
  /** For error messages. */
  line?: number;
}

export interface Word {
  text: string;
  /** Words with the same key are the same word. */
  key: string;
  first: string;
  last: string;
}

/** Where a game stands. With neither `after` nor `letter`, any word may open. */
export interface Position {
  /** The word just played. It need not be in the dictionary, and counts as used. */
  after?: string;
  /** What the next word must start with, in place of `after`. */
  letter?: string;
  /** Words that may not be played again. */
  used?: Iterable<string | Entry>;
}

const WITH_READING = /^([^(（]*\p{Script=Han}[^(（]*)[(（]([^()（）\p{Script=Han}a-z\d]+)[)）]$/iu;

/** Takes `電車(でんしゃ)` apart. */
function entryOf(word: string | Entry): Entry {
  const entry = typeof word === "string" ? { text: word.trim() } : word;
  const parts = entry.reading === undefined && /[)）]$/.test(entry.text) && WITH_READING.exec(entry.text);
  return parts ? { ...entry, text: parts[1].trim(), reading: parts[2] } : entry;
}

/** The distinct words of a list, under one set of house rules. */
export class Dictionary {
  readonly rules: HouseRules;
  private readonly byKey = new Map<string, Word>();
  /** The words that have a reading, by their normalised spelling. Two readings are enough to show a doubt. */
  private readonly bySpelling = new Map<string, Word[]>();

  /** @throws InputError if a word has no letters, or needs a reading. */
  constructor(words: Iterable<string | Entry>, rules: HouseRules = {}) {
    this.rules = rules;
    const letters = new Set<string>();
    for (const given of words) {
      const entry = entryOf(given);
      const word = this.spell(entry);
      if (!this.byKey.has(word.key)) this.byKey.set(word.key, word);
      if (entry.reading) this.addSpelling(word);
      letters.add(word.first).add(word.last);
      if (this.byKey.size > MAX_WORDS) throw pastLimit(MAX_WORDS, "words");
      if (letters.size > MAX_LETTERS) throw pastLimit(MAX_LETTERS, "different first and last letters");
    }
  }

  /** The dictionary's word, in any spelling. */
  find(given: string | Entry): Word | undefined {
    return this.readingsOf(entryOf(given))[0];
  }

  /** Whether saying this word loses at once. */
  isFatal(word: Word): boolean {
    return word.last === FATAL_LETTER && !this.rules.allowN;
  }

  /** The unused words at a position, and the letter that the next must start with. */
  resolve({ after, letter, used = [] }: Position): { words: Word[]; letter: string | undefined } {
    if (after !== undefined && letter !== undefined)
      throw new InputError("give the word just played or the letter to play from, not both");
    const previous = after === undefined ? undefined : this.said(after);
    if (previous && this.isFatal(previous))
      throw new InputError(`${quote(previous.text)} ends in ん, so the game is over (see --allow-n)`);
    const gone = new Set([previous?.key, ...Array.from(used, (word) => this.said(word).key)]);
    return {
      words: [...this.byKey.values()].filter(({ key }) => !gone.has(key)),
      letter: letter === undefined ? previous?.last : this.oneLetter(letter),
    };
  }

  private addSpelling(word: Word): void {
    const spelling = normalise(word.text);
    const [known, other] = this.bySpelling.get(spelling) ?? [];
    if (!known) this.bySpelling.set(spelling, [word]);
    else if (!other && known.key !== word.key) this.bySpelling.set(spelling, [known, word]);
  }

  private readingsOf({ text, reading }: Entry): Word[] {
    const key = this.byKey.has(reading ?? text) ? (reading ?? text) : normalise(reading ?? text);
    const word = this.byKey.get(key);
    return word ? [word] : (this.bySpelling.get(key) ?? []);
  }

  /** A word that has been played. Its reading must be certain, or a used word could be played again. */
  private said(given: string | Entry): Word {
    // A line would be taken for one of the dictionary.
    const { text, reading } = entryOf(given);
    const [word, other] = this.readingsOf({ text, reading });
    if (!other) return word ?? this.spell({ text, reading }, "the played word ");
    throw new InputError(
      `the played word ${quote(text)} may be ${word.key} or ${other.key}; expected it with its reading, as in ${text}(${word.key})`,
    );
  }

  private oneLetter(text: string): string {
    const { key, first } = this.spell({ text });
    if ([...key].length > [...first].length) throw new InputError(`${quote(text)} is more than one letter`);
    return first;
  }

  private spell({ text, reading, line }: Entry, role = ""): Word {
    const key = normalise(reading ?? text);
    try {
      const { first, last } = endsOf(key, this.rules);
      return { text, key, first, last };
    } catch (error) {
      if (error instanceof InputError)
        throw new InputError(`${role}${quote(text)} ${error.message}`, { line });
      throw error;
    }
  }
}
