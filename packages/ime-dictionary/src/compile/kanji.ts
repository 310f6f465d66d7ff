import type { KanjiTables, MozcTables } from "../lexicon/tables.ts";
import type { Headword } from "../source/headwords.ts";

/** A reading of Chinese origin is one syllable, perhaps with one of a few endings. */
const ON_READING = /^[ぁ-ゖ][ゃゅょ]?[ういんくきつち]?$/;
/** Forms that Mozc's table lacks: radicals that Unicode maps to no kanji, and variants common in names. */
const MORE_VARIANTS =
  "⺟母 ⺠民 ⻁虎 ⻄西 ⻆角 ⻑長 ⻘青 ⻝食 ⻣骨 ⻤鬼 ⻨麦 ⻩黄 ⻫斉 ⻭歯 ⻯竜 ⻲亀 戶戸 靑青 內内 﨑崎 邉辺 嶌島 濵浜 說説 稅税 絕絶 淸清 敎教 强強 黑黒";

function tally(counts: Map<string, number>, key: string): void {
  counts.set(key, (counts.get(key) ?? 0) + 1);
}

/** Counts readings over the headwords of two kanji whose reading is one of each. */
function onReadingsOf(
  singleKanji: MozcTables["singleKanji"],
  headwords: Headword[],
): KanjiTables["onReadings"] {
  const counts = new Map<string, number>();
  for (const [reading, row] of singleKanji) for (const kanji of row) counts.set(`${kanji}\t${reading}`, 0);
  for (const { text, reading } of headwords) {
    for (let cut = 1; text.length === 2 && cut < reading.length; cut++) {
      const halves = [`${text[0]}\t${reading.slice(0, cut)}`, `${text[1]}\t${reading.slice(cut)}`];
      if (halves.every((half) => counts.has(half))) for (const half of halves) tally(counts, half);
    }
  }
  const ranked = [...counts].map(([key, count]) => {
    const [kanji, reading] = key.split("\t");
    return { kanji, reading, rank: ON_READING.test(reading) ? 1 + count : 0 };
  });
  const best = new Map(ranked.sort((a, b) => a.rank - b.rank).map(({ kanji, reading }) => [kanji, reading]));
  const rows = new Map<string, string>();
  for (const [kanji, reading] of best) {
    if (/\p{Script=Han}/u.test(kanji)) rows.set(reading, (rows.get(reading) ?? "") + kanji);
  }
  return [...rows];
}

/** Mozc pairs variants in both directions. The form that more headwords use is taken for today's. */
function newFormsOf(variants: MozcTables["variants"], headwords: Headword[]): Map<string, string> {
  const uses = new Map<string, number>();
  for (const { text } of headwords) for (const character of text) tally(uses, character);
  const usesOf = (kanji: string): number => uses.get(kanji) ?? 0;
  const newForms = new Map<string, string>();
  for (const [old, usual] of [...variants, ...MORE_VARIANTS.split(" ").map((pair) => [...pair])]) {
    const keepsLength = old.length === 1 && usual.length === 1;
    if (keepsLength && usesOf(usual) > usesOf(newForms.get(old) ?? old)) newForms.set(old, usual);
  }
  return newForms;
}

export function compileKanji({ singleKanji, variants }: MozcTables, headwords: Headword[]): KanjiTables {
  const newForms = newFormsOf(variants, headwords);
  return {
    oldForms: [...newForms.keys()].join(""),
    newForms: [...newForms.values()].join(""),
    onReadings: onReadingsOf(singleKanji, headwords),
  };
}
