import { PartId, toHiragana, type Usage } from "@karakuri/ime-dictionary";
import type { Direction } from "../search/decoder.ts";
import type { Lattice } from "../search/lattice.ts";
import { addLiterals, findWrittenWords } from "../search/nodes.ts";
import type { Vocabulary } from "../search/vocabulary.ts";
import { kanjiReadings } from "../single-kanji.ts";
import { NO_ENTRY } from "../word.ts";
import { findCounts } from "./counts.ts";
import { readingCost } from "./preferences.ts";

/** Dearer than any word, and cheaper than leaving the kanji unread. */
const SINGLE_KANJI_COST = 20000;
const KANJI = /[\p{Script=Han}〆]/u;

/** From text to kana. */
export function fromText(lattice: Lattice, vocabulary: Vocabulary, usage: Usage): Direction {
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
      findWrittenWords(lattice, clause, start, (end, entry, text) => {
        if (!KANJI.test(text)) return lattice.addEntry(end, entry, toHiragana(text));
        const word = { ...dictionary.entry(entry), entry };
        // These are for people who type 3ぼん.
        if (/[0-9０-９]/.test(word.reading)) return;
        lattice.addWord(end, word, readingCost(word, usage.traits[entry], clause.text, start));
      });
      for (const word of addedByInitial.get(rest[0]) ?? []) {
        if (rest.startsWith(word.text)) lattice.addWord(clause.resume(start + word.text.length), word);
      }
      findCounts(dictionary, clause.text, start, (word) =>
        lattice.addWord(clause.resume(start + word.text.length), word),
      );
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
