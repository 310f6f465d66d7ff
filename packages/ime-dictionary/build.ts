import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { compileDictionary } from "./src/compile/dictionary.ts";
import { withKanjiNumeral } from "./src/compile/spelled-numbers.ts";
import { compileUsage } from "./src/compile/usage.ts";
import { packSections } from "./src/sections.ts";
import { readData, readDataLines } from "./src/source/files.ts";
import { unpackHeadwords } from "./src/source/headwords.ts";
import { unpackEntries } from "./src/source/words.ts";
import type { MozcTables } from "./src/tables.ts";

/** EDICT's terms ask for copies of its licence and its documentation in every package that holds its data. */
const NOTICES = ["copyright", "edict-licence.txt", "edict-documentation.html"];

export default async function build(assets: string): Promise<void> {
  const matrix = readData("mozc-matrix");
  const { usageNotes, ...tables }: MozcTables = JSON.parse(readData("mozc-tables.json").toString());
  const { sections, entries } = compileDictionary(
    unpackEntries(readData("mozc-words")).map(withKanjiNumeral),
    new Uint16Array(matrix.buffer, matrix.byteOffset, matrix.length / 2),
    tables,
  );
  const usage = compileUsage(entries, {
    headwords: unpackHeadwords(readData("edict-words.tsv")),
    englishWords: readDataLines("edict-english.txt"),
    rankedWords: readDataLines("chive-words.tsv"),
    vectors: readData("chive-vectors"),
    prose: readDataLines("libreoffice-phrases.txt"),
    usageNotes,
  });
  writeFileSync(join(assets, "dictionary.bin"), packSections(sections));
  writeFileSync(join(assets, "usage.bin"), packSections(usage));
  for (const name of NOTICES) copyFileSync(new URL(`data/${name}`, import.meta.url), join(assets, name));
}
