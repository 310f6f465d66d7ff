import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { edictEntries, writtenEntries } from "./src/compile/added-words.ts";
import { compileDictionary } from "./src/compile/dictionary.ts";
import { compileKanji } from "./src/compile/kanji.ts";
import { withKanjiNumeral } from "./src/compile/spelled-numbers.ts";
import { compileUsage } from "./src/compile/usage.ts";
import type { MozcTables } from "./src/lexicon/tables.ts";
import { type FileSections, LAYOUT_VERSION } from "./src/load.ts";
import { packSections } from "./src/sections.ts";
import { readData, readDataLines, readWrittenLines } from "./src/source/files.ts";
import { unpackHeadwords } from "./src/source/headwords.ts";
import { unpackEntries } from "./src/source/words.ts";

/** EDICT's terms ask for copies of its licence and its documentation in every package that holds its data. */
const NOTICES = ["copyright", "edict-licence.txt", "edict-documentation.html"];

export default async function build(assets: string): Promise<void> {
  const matrix = readData("mozc-matrix");
  const tables: MozcTables = JSON.parse(readData("mozc-tables.json").toString());
  const headwords = unpackHeadwords(readData("edict-words.tsv"));
  const rankedWords = readDataLines("chive-words.tsv");
  const inVectors = new Set(rankedWords.map((line) => line.split("\t")[0]));
  const listed = unpackEntries(readData("mozc-words"))
    .map(withKanjiNumeral)
    .concat(writtenEntries(readWrittenLines("written-words.tsv"), tables.wordClasses));
  const { sections, entries } = compileDictionary(
    listed
      .concat(edictEntries(headwords, listed, inVectors, tables.wordClasses))
      .sort((a, b) => Number(a.reading > b.reading) - Number(a.reading < b.reading)),
    new Uint16Array(matrix.buffer, matrix.byteOffset, matrix.length / 2),
    tables,
    compileKanji(tables, headwords),
  );
  const usage = compileUsage(entries, {
    headwords,
    englishWords: readDataLines("edict-english.txt"),
    rankedWords,
    vectors: readData("chive-vectors"),
    prose: readDataLines("libreoffice-phrases.txt"),
    usageNotes: tables.usageNotes,
    collocations: readWrittenLines("written-collocations.txt"),
    phrases: readWrittenLines("written-phrases.txt"),
  });
  const file: FileSections = { layoutVersion: Uint32Array.of(LAYOUT_VERSION), ...sections, ...usage };
  writeFileSync(join(assets, "dictionary.bin"), packSections(file));
  for (const name of NOTICES) copyFileSync(new URL(`data/${name}`, import.meta.url), join(assets, name));
}
