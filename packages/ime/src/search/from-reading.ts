import { findSpokenNumbers } from "../numbers/spoken.ts";
import { findTypedNumbers } from "../numbers/typed.ts";
import { makeWord, type Word } from "../word.ts";
import type { Direction } from "./decoder.ts";
import type { Lattice } from "./lattice.ts";
import { addLiterals, addReadWords, isReadingCode, writtenLimit } from "./nodes.ts";
import type { Vocabulary } from "./vocabulary.ts";

/** From kana to text. Kanji and katakana in the input stay, but count as the words they are. */
export function fromReading(lattice: Lattice, vocabulary: Vocabulary): Direction {
  const { dictionary } = vocabulary;
  return {
    covered: (word) => word.reading,
    addNodes(clause, start) {
      addReadWords(lattice, vocabulary, clause, start);
      addLiterals(lattice, clause, start);
      const addNumber = (word: Word): void =>
        lattice.addWord(clause.resume(start + word.reading.length), word);
      findSpokenNumbers(clause.text, start, clause.limit(start), addNumber);
      if (isReadingCode(clause.text.charCodeAt(start))) return;
      findTypedNumbers(clause.text.slice(start, clause.limit(start)), addNumber);
      dictionary.findWritten(clause.text, start, writtenLimit(clause, start), (entry, end) => {
        const text = clause.text.slice(start, end);
        lattice.addWord(clause.resume(end), makeWord({ ...dictionary.entry(entry, text), text }, entry));
      });
    },
  };
}
