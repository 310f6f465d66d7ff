import { toKatakana } from "../kana.ts";
import { compileConnections } from "../lexicon/connections.ts";
import { type DictionarySections, FORM_SHIFT, Form } from "../lexicon/dictionary.ts";
import { compileTrie } from "../lexicon/reading-trie.ts";
import { compileSpellings } from "../lexicon/spellings.ts";
import { type KanjiTables, type MozcTables, sortedByReading, type WordTables } from "../lexicon/tables.ts";
import { textSection } from "../sections.ts";
import type { Entry } from "../source/words.ts";

function formOf({ reading, text }: Entry): number {
  if (text === reading) return Form.hiragana;
  return text === toKatakana(reading) ? Form.katakana : Form.spelled;
}

/** `sorted` is in order of reading. Also returns the entries in the order of their run-time numbers. */
export function compileDictionary(
  sorted: Entry[],
  matrix: Uint16Array,
  tables: Omit<MozcTables, "usageNotes" | "variants">,
  kanji: KanjiTables,
): { sections: DictionarySections; entries: Entry[] } {
  const { sections: trie, entries } = compileTrie(sorted);
  const forms = entries.map(formOf);
  const pairs = new Map<number, number>();
  const shapes = Uint16Array.from(entries, ({ leftId, rightId }, entry) => {
    const pair = (leftId << 16) | rightId;
    if (!pairs.has(pair)) pairs.set(pair, pairs.size);
    return (forms[entry] << FORM_SHIFT) | (pairs.get(pair) as number);
  });
  const { startPenalties, endPenalties, segmenter, romaji, wordClasses, emoticons } = tables;
  const wordTables: WordTables = {
    wordClasses,
    emoticons,
    singleKanji: sortedByReading(tables.singleKanji),
    symbols: sortedByReading(tables.symbols),
    emoji: sortedByReading(tables.emoji),
  };
  const sections = {
    ...trie,
    ...compileSpellings(
      entries.map(({ text }, entry) => (forms[entry] === Form.spelled ? text : "")),
      // A reading with digits is for people who type 3ぼん, and is no way to read a text.
      (entry) => !/[0-9０-９]/.test(entries[entry].reading),
    ),
    ...compileConnections(matrix),
    shapes,
    costs: Uint16Array.from(entries, ({ cost }) => cost),
    openingCosts: Uint16Array.from(startPenalties, (penalty, id) => matrix[id] + penalty),
    closingCosts: Uint16Array.from(endPenalties, (penalty, id) => matrix[id * endPenalties.length] + penalty),
    pairLeftIds: Uint16Array.from(pairs.keys(), (pair) => pair >> 16),
    pairRightIds: Uint16Array.from(pairs.keys(), (pair) => pair & 0xffff),
    grammarJson: textSection(JSON.stringify({ segmenter, romaji })),
    wordTablesJson: textSection(JSON.stringify(wordTables)),
    kanjiTablesJson: textSection(JSON.stringify(kanji)),
  };
  return { sections, entries };
}
