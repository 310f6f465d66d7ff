/**
 * Writes `edict-*.br` from an EDICT file, by default Debian 12's.
 * Run with `npx tsx scripts/ime-data/edict.ts [FILE]`, after a build.
 */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { defaultRomajiTable } from "../../packages/ime/src/index.ts";
import { toHiragana } from "../../packages/ime-dictionary/src/kana.ts";
import { type Headword, packHeadwords } from "../../packages/ime-dictionary/src/source/headwords.ts";
import { withDebianPackage, writeData } from "./files.ts";

const LINE = /^(\S+) (?:\[(\S+)\] )?\/(.*)$/gm;
const NOTE = /\([^)]*\)/g;
/** A word of fewer glosses than this is likelier to be romaji than English when it turns up in Japanese notes. */
const MIN_ENGLISH_GLOSSES = 4;
/** Glosses also spell out Japanese words. They do so mostly under those very words, or in quotes. */
const MAX_ROMANIZED_SHARE = 0.05;

/** Marks of words and spellings that are out of use, or that are looked up but not written. */
const OUT_OF_USE = /\((arch|obs|obsc|ok|oK|ik|iK|io|rK|rk|sK|sk)\)/;
/** Mozc's class for each of EDICT's parts of speech. The first that a word has counts. */
const CLASSES = Object.entries({
  v1: "動詞一段",
  v5u: "動詞ワ行五段",
  v5k: "動詞カ行五段",
  v5g: "動詞ガ行五段",
  v5s: "動詞サ行五段",
  v5t: "動詞タ行五段",
  v5n: "動詞ナ行五段",
  v5b: "動詞バ行五段",
  v5m: "動詞マ行五段",
  v5r: "動詞ラ行五段",
  "adj-i": "形容詞",
  vs: "名詞サ変",
  "adj-na": "名詞形動",
  n: "名詞",
  "adj-no": "名詞",
  "n-adv": "名詞",
  "n-t": "名詞",
  adv: "副詞",
  "adv-to": "副詞",
  "adj-t": "副詞",
  int: "感動詞",
});

function classOf(sense: string): string {
  if (OUT_OF_USE.test(sense)) return "";
  const marks = (sense.match(NOTE) ?? []).flatMap((note) => note.slice(1, -1).split(","));
  const known = CLASSES.find(([mark]) => marks.includes(mark))?.[1];
  return known ?? (sense.includes("(proverb)") ? "名詞" : "");
}

interface Article {
  text: string;
  reading: string;
  glosses: string;
}

/** EDICT gives each spelling a line of its own. Those of one word have the same reading and glosses. */
function headwordsOf(articles: Article[]): Headword[] {
  const groups = new Map<string, Article[]>();
  for (const article of articles) {
    const key = `${article.reading}\t${article.glosses.replace(NOTE, "").replace(/[ /]/g, "")}`;
    groups.set(key, [...(groups.get(key) ?? []), article]);
  }
  return [...groups.keys()].sort().flatMap((key, word) =>
    (groups.get(key) as Article[]).map(({ text, reading, glosses }) => {
      const [firstSense] = glosses.split("(2)");
      return {
        text,
        reading,
        word,
        isCommon: glosses.endsWith("(P)/"),
        isUsuallyKana: firstSense.includes("(uk)"),
        inflects: /\(([\w-]+,)*(v[15kz]|adj-i|vs-)/.test(glosses),
        isOffensive: /\((vulg|derog|X|sens)\)/.test(firstSense),
        isExpression: /\((exp|proverb)[,)]/.test(firstSense),
        wordClass: classOf(firstSense),
      };
    }),
  );
}

/** The English words that are also valid romaji, such as `note` and `make`. */
function englishLookAlikes(articles: Article[]): string[] {
  const table = defaultRomajiTable();
  const counts = new Map<string, { kana: string; glosses: number; romanized: number }>();
  for (const { reading, glosses } of articles) {
    for (const word of new Set(glosses.replace(NOTE, "").match(/(?<![\w'"-])[a-z]+(?![\w'"-])/g))) {
      const count = counts.get(word) ?? { kana: table.transliterate(word), glosses: 0, romanized: 0 };
      count.glosses++;
      if (count.kana.length > 1 && reading.includes(count.kana)) count.romanized++;
      counts.set(word, count);
    }
  }
  return [...counts]
    .filter(([, { kana }]) => !/[a-z]/.test(kana))
    .filter(
      ([, { glosses, romanized }]) =>
        glosses >= MIN_ENGLISH_GLOSSES && romanized <= MAX_ROMANIZED_SHARE * glosses,
    )
    .map(([word]) => word)
    .sort();
}

const [, , path] = process.argv;
const file = path
  ? readFileSync(path)
  : withDebianPackage("edict", (root) => readFileSync(join(root, "usr/share/edict/edict")));
const source = new TextDecoder("euc-jp").decode(file);
console.log(`EDICT of ${/Created: ([\d-]+)/.exec(source)?.[1]}`);
const articles = [...source.matchAll(LINE)].map(([, text, reading = text, glosses]) => ({
  text,
  reading: toHiragana(reading),
  glosses,
}));
writeData("edict-words.tsv", packHeadwords(headwordsOf(articles)));
writeData("edict-english.txt", englishLookAlikes(articles).join("\n"));
