import { toKanjiNumeral } from "@karakuri/ime-dictionary";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readCount } from "./counting.ts";
import { findSpokenNumbers } from "./spoken.ts";

const ONE_TO_TEN = [..."一二三四五六七八九十"];

test.each([
  ["本", "ほん", "いっぽん にほん さんぼん よんほん ごほん ろっぽん ななほん はっぽん きゅうほん じゅっぽん"],
  ["分", "ふん", "いっぷん にふん さんぷん よんぷん ごふん ろっぷん ななふん はっぷん きゅうふん じゅっぷん"],
  ["軒", "けん", "いっけん にけん さんげん よんけん ごけん ろっけん ななけん はっけん きゅうけん じゅっけん"],
  ["冊", "さつ", "いっさつ にさつ さんさつ よんさつ ごさつ ろくさつ ななさつ はっさつ きゅうさつ じゅっさつ"],
  ["時", "じ", "いちじ にじ さんじ よじ ごじ ろくじ しちじ はちじ くじ じゅうじ"],
  ["月", "がつ", "いちがつ にがつ さんがつ しがつ ごがつ ろくがつ しちがつ はちがつ くがつ じゅうがつ"],
  ["人", "にん", "ひとり ふたり さんにん よにん ごにん ろくにん ななにん はちにん きゅうにん じゅうにん"],
  ["日", "にち", "いちにち ふつか みっか よっか いつか むいか なのか ようか ここのか とおか"],
])("counts %s from one to ten", (text, reading, counts) => {
  expect(ONE_TO_TEN.map((numeral) => readCount(numeral, { text, reading })).join(" ")).toBe(counts);
});

test.each([
  ["1,000", "1,000ぼん"],
  ["１００", "１００ぽん"],
  ["1.5", "1.5ほん"],
  ["0", "0ほん"],
  ["12万3千", "12まん3ぜんぼん"],
  ["二〇二六", "にせんにじゅうろっぽん"],
  ["一千万", "いっせんまんぼん"],
  ["八兆", "はっちょうほん"],
  ["四五", "しごほん"],
  ["何百", "なんびゃっぽん"],
  ["十百", undefined],
])("%s本 is read %s", (numeral, reading) => {
  expect(readCount(numeral, { text: "本", reading: "ほん" })).toBe(reading);
});

test("a number's reading converts back to it", () => {
  fc.assert(
    fc.property(fc.bigInt({ min: 11n, max: 10n ** 12n - 1n }), (value) => {
      const numeral = toKanjiNumeral(value);
      fc.pre(numeral.length > 1);
      const reading = readCount(numeral) ?? "";
      const heard: string[] = [];
      findSpokenNumbers(
        reading,
        0,
        reading.length,
        (word) => word.reading === reading && heard.push(word.text),
      );
      expect(heard).toContain(numeral);
    }),
    { seed: 1 },
  );
});
