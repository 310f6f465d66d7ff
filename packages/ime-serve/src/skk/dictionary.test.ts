import fc from "fast-check";
import { expect, test } from "vitest";
import { converter } from "../testing/keys.ts";
import { completeReading, lookUpKey } from "./dictionary.ts";

const textsFor = (key: string) => lookUpKey(converter, key).map(({ text }) => text);

test.each([
  ["かんじ", "漢字"],
  ["かk", "書"],
  ["かt", "買"],
  ["よn", "読"],
  ["みt", "見"],
  ["たかi", "高"],
  ["しずk", "静"],
  ["はz", "恥"],
  ["かんj", "感"],
  ["#がつ", "#1月"],
  ["だい#かい", "第#3回"],
  ["ちょう>", "超"],
  [">てき", "的"],
  ["やじるし", "→"],
  ["う゛ぁいおりん", "ヴァイオリン"],
  ["かなかんじへんかん", "仮名漢字変換"],
])("%s has %s near the top", (key, text) => {
  expect(textsFor(key).slice(0, 4)).toContain(text);
});

test.each(["ぬぬぬぬぬ", "ほげふがぴよ", "zzzz", "ぬぬk", ""])("%j has no candidates", (key) => {
  expect(textsFor(key)).toEqual([]);
});

test("no date is offered, since the client would keep it", () => {
  expect(textsFor("きょう").filter((text) => /\d/.test(text))).toEqual([]);
});

test("completions are readings of words", () => {
  const readings = completeReading(converter, "かんじ");
  expect(readings).toContain("かんじょう");
  expect(readings.filter((reading) => !reading.startsWith("かんじ"))).toEqual([]);
});

test("any key gives distinct candidates, none of them empty", () => {
  const keys = fc.string({ unit: fc.constantFrom(..."かんじう゛ｶ#>kt7/𠮷\t\0"), maxLength: 6 });
  const check = fc.property(keys, (key) => {
    const texts = textsFor(key);
    expect(new Set([...texts, ""]).size).toBe(texts.length + 1);
  });
  fc.assert(check, { seed: 1, numRuns: 200 });
});
