import { InputError } from "@karakuri/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Dictionary } from "../dictionary.ts";
import { LAYOUTS, type Layout, parseWords } from "./word-list.ts";

const keysOf = (text: string, layout?: Layout, options = {}) =>
  new Dictionary(parseWords(text, layout, options)).resolve({}).words.map(({ key }) => key);

test.each([
  "cat\nsea lion\n",
  "# animals\r\n  * Cat \r\n\r\n  * sea lion",
  "1. cat\n2. sea lion",
  '"cat"\n"sea lion"',
  "cat, sea lion",
  "Animals:\ncat\nsea lion",
  "Animals\n=======\ncat\nsea lion",
  "Word\ncat\nsea lion",
  "word\ncat\nsea lion",
  "| word | note |\n| --- | --- |\n| cat | a |\n| sea lion | b |",
  "word,count\ncat,2\nsea lion,3\nTotal,5",
  "My word list\n\n* cat\n* sea lion",
  "0\ncat\nsea lion",
  ",0\n0,cat\n1,sea lion",
  "animal,count\ncat,120\nsea lion,7",
  "cat\t120\nsea lion\t7",
  "Zoo;;\nid;Word;note\n1;cat;small\n2;sea lion;loud",
])("reads %j", (text) => expect(keysOf(text)).toEqual(["cat", "sealion"]));

test.each([
  "ねこ\nコアラ",
  "ねこ　コアラ",
  "ねこ、こあら",
  "word\nねこ\nコアラ",
  "どうぶつリスト:\n単語\nねこ\nコアラ",
  "動物一覧\nねこ\nコアラ",
  "猫 (ねこ)\nｺｱﾗ",
  "猫 ねこ\nコアラ",
  "猫\tねこ\nコアラ\tこあら",
  "ねこ,猫\nこあら,",
  "読み,単語\nねこ,猫\n,コアラ",
])("reads %j", (text) => expect(keysOf(text)).toEqual(["ねこ", "こあら"]));

test("several words on each of several lines need a layout", () => {
  const text = "Korea, South\nSudan, South";
  expect(() => keysOf(text)).toThrow("--input-format");
  expect(() => keysOf("いか かに\nにわ わに")).toThrow("--input-format");
  expect(keysOf(text, "lines")).toEqual(["koreasouth", "sudansouth"]);
  expect(keysOf(text, "words")).toEqual(["korea", "south", "sudan"]);
});

test.each([
  "name\ncat\ndog\nemu",
  "fruit\ntiger\nrat\ntoad",
  "Zoo animals\n\ncat\ndog\nemu",
  "animals\n- cat\n- dog\n- emu",
  "ことば\nねこ\nいぬ\nさる",
  "animals\nねこ\nいぬ\nさる",
  "Pets\ncat\ndog\nemu",
  "animal\ncat\ndog\nemu",
  "Country\nPeru\nChad\nMali",
  "AFRICA\nTogo\nChad\nMali",
  "Africa\n\nTogo\nChad\nMali",
  "どうぶつ\nねこ\nいぬ\nさる",
  "pets\ncat,3\ndog,2\nemu,1",
])("the first line of %j is kept, with a note that it may be a heading", (text) => {
  const notes = [];
  const keys = keysOf(text, undefined, { onWarning: (note) => notes.push(note) });
  expect([keys.length, notes]).toEqual([
    4,
    [expect.stringContaining("if it is a heading, give --header yes")],
  ]);
  expect(keysOf(text, undefined, { header: "yes" })).toEqual(keys.slice(1));
  expect(keysOf(text, "headed")).toEqual(keys.slice(1));
});

test("--header no keeps a word that is also a heading", () => {
  expect(keysOf("word\ndog", undefined, { header: "no" })).toEqual(["word", "dog"]);
});

test("headed skips a title and a column's name, but not a word that stands out", () => {
  expect(keysOf("zoo\nword\ncat\ndog\nemu", "headed")).toEqual(["cat", "dog", "emu"]);
  expect(keysOf("zoo\nCat\ndog\nemu\nfox", "headed")).toEqual(["cat", "dog", "emu", "fox"]);
});

test("the column before the readings holds the words, if it is a column of names", () => {
  expect(parseWords("路線,駅名,よみがな\n山手線,上野,うえの")).toEqual([
    { text: "上野", reading: "うえの", line: 2 },
  ]);
});

test.each([
  "りす\n猫,ねこ\n犬,いぬ\n猿,さる",
  "sea lion\ncat\ndog\nemu",
  "ant\n\ncat\ndog\nemu",
  "Africa\ncat\nPeru\nword",
  "emu\n\ncat\n\ndog\n\nant",
  "しりとり\nりす\nすいか\nかめ",
  "スタイリスト\nりす\nすいか\nかめ",
  "単語(たんご)\nりす\nすいか\nかめ",
  "辞書,じしょ\nりす\nすいか\nかめ",
])("the first line of %j is a word", (text) => expect(keysOf(text)).toHaveLength(4));

test("millions of repeats are refused before they are read", () => {
  expect(() => keysOf("a\n".repeat(5_000_001))).toThrow("the limit of 5,000,000");
});

test("any text gives words or an InputError", () => {
  const texts = fc.string({ unit: fc.constantFrom(...'ab1 ,;*#()"\n\tあゃーん猫゛ゞ😀', "word") });
  const property = fc.property(texts, fc.constantFrom(undefined, ...LAYOUTS), (text, layout) => {
    try {
      keysOf(text, layout);
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
