import type { Direction } from "./decoder.ts";
import type { Lattice } from "./lattice.ts";
import { addLiterals, addReadWords, findWrittenWords, isReadingCode } from "./nodes.ts";
import { findSpokenNumbers } from "./spoken-numbers.ts";
import type { Vocabulary } from "./vocabulary.ts";

/** From kana to text. Kanji and katakana in the input stay, but count as the words they are. */
export function fromReading(lattice: Lattice, vocabulary: Vocabulary): Direction {
  const { dictionary } = vocabulary;
  return {
    covered: (word) => word.reading,
    addNodes(clause, start) {
      addReadWords(lattice, vocabulary, clause, start);
      addLiterals(lattice, clause, start);
      findSpokenNumbers(clause.text, start, clause.limit(start), (word) =>
        lattice.addWord(clause.resume(start + word.reading.length), word),
      );
      if (isReadingCode(clause.text.charCodeAt(start))) return;
      findWrittenWords(lattice, clause, start, (end, entry, text) =>
        lattice.addWord(end, { ...dictionary.entry(entry, text), text, entry }),
      );
    },
  };
}
