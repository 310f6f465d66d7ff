/** The two directions of conversion. They share the lattice and its costs, and differ in how words are found. */

import { PartId, toHiragana } from "@karakuri/ime-dictionary";
import { kanjiReadings } from "../single-kanji.ts";
import { NO_ENTRY } from "../word.ts";
import type { Direction } from "./decoder.ts";
import type { Lattice } from "./lattice.ts";
import { addLiterals, addReadWords, findWrittenWords, isReadingCode } from "./nodes.ts";
import { findSpokenNumbers } from "./spoken-numbers.ts";
import type { Vocabulary } from "./vocabulary.ts";

/** Dearer than any word, and cheaper than leaving the kanji unread. */
const SINGLE_KANJI_COST = 20000;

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

/** From text to kana. */
export function fromText(lattice: Lattice, vocabulary: Vocabulary): Direction {
  const { dictionary } = vocabulary;
  const added = vocabulary.addedWords();
  const addedByInitial = new Map<string, typeof added>();
  for (const word of added)
    addedByInitial.set(word.text[0], [...(addedByInitial.get(word.text[0]) ?? []), word]);
  const readings = kanjiReadings(dictionary);
  return {
    covered: (word) => word.text,
    addNodes(clause, start) {
      const rest = clause.text.slice(start);
      findWrittenWords(lattice, clause, start, (end, entry, text) =>
        lattice.addEntry(end, entry, /\p{Script=Han}/u.test(text) ? undefined : toHiragana(text)),
      );
      for (const word of addedByInitial.get(rest[0]) ?? []) {
        if (rest.startsWith(word.text)) lattice.addWord(clause.resume(start + word.text.length), word);
      }
      addLiterals(lattice, clause, start);
      const [text] = rest;
      const reading = readings.get(text);
      if (reading === undefined) return;
      const word = {
        reading,
        text,
        leftId: PartId.noun,
        rightId: PartId.noun,
        cost: SINGLE_KANJI_COST,
        entry: NO_ENTRY,
      };
      lattice.addWord(clause.resume(start + text.length), word);
    },
  };
}
