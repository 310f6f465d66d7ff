import { quote } from "@karakuri/core";
import type { Dictionary, Entry, Position, Word } from "../dictionary.ts";

/** Keeps the rules of one game. */
export class Match {
  readonly dictionary: Dictionary;
  private readonly unused: Map<string, Word>;
  private readonly used: (string | Entry)[];
  private letter: string | undefined;
  /** Whether the last word lost the game for whoever said it. */
  endedFatally = false;

  constructor(dictionary: Dictionary, position: Position) {
    this.dictionary = dictionary;
    this.used = [...(position.used ?? [])];
    const { words, letter } = dictionary.resolve({ ...position, used: this.used });
    if (position.after !== undefined) this.used.push(position.after);
    this.unused = new Map(words.map((word) => [word.key, word]));
    this.letter = letter;
  }

  get position(): Position {
    return { letter: this.letter, used: this.used };
  }

  /** The unused words that start with the right letter. */
  legalWords(): Word[] {
    return [...this.unused.values()].filter(
      ({ first }) => this.letter === undefined || first === this.letter,
    );
  }

  /** Plays a word, or returns why it cannot be played. */
  play(text: string): string | undefined {
    const word = this.findLegal(text);
    if (!word) return `${quote(text)} is not in the dictionary`;
    if (!this.unused.has(word.key)) return `${quote(text)} has been used`;
    if (this.letter !== undefined && word.first !== this.letter)
      return `${quote(text)} does not start with ${this.letter}`;
    this.unused.delete(word.key);
    this.used.push(word.key);
    this.letter = word.last;
    this.endedFatally = this.dictionary.isFatal(word);
    return undefined;
  }

  /** One spelling may have several readings, of which the one that can be played is meant. */
  private findLegal(text: string): Word | undefined {
    return this.legalWords().find((word) => word.text === text) ?? this.dictionary.find(text);
  }
}
