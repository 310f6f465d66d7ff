import { expect, test } from "vitest";
import { Dictionary } from "./dictionary.ts";
import type { HouseRules } from "./letters.ts";

test.each<[string, HouseRules, string]>([
  ["Éclairé!", {}, "e e"],
  ["Apollo 13", {}, "a o"],
  ["ｺﾞﾘﾗ", {}, "ご ら"],
  ["か゛き", {}, "が き"],
  ["きしゃ", {}, "き や"],
  ["しゃしょ", { smallKana: "join" }, "しゃ しょ"],
  ["はなぢ", {}, "は じ"],
  ["みすゞ", {}, "み ず"],
  ["コーヒー", {}, "こ ひ"],
  ["コーヒー", { longVowel: "vowel" }, "こ い"],
  ["ジンジャー", { longVowel: "vowel" }, "じ あ"],
  ["ジンジャー", { smallKana: "join" }, "じ じゃ"],
  ["パンダ", { ignoreVoicing: true }, "は た"],
  ["電車（デンシャ）", {}, "で や"],
  ["お好み焼き", {}, "お き"],
  ["사과", { ignoreVoicing: true }, "사 과"],
])("%s under %j has the ends %s", (text, rules, ends) => {
  const word = new Dictionary([text], rules).find(text);
  expect(`${word?.first} ${word?.last}`).toBe(ends);
});

test("spellings of one reading are one word, but small kana tell words apart", () => {
  const dictionary = new Dictionary(["橋(はし)", "箸(はし)", "ハシ", "びょういん", "びよういん"]);
  expect(dictionary.resolve({}).words.map(({ text }) => text)).toEqual(["橋", "びょういん", "びよういん"]);
  expect(dictionary.resolve({ after: "箸" })).toMatchObject({ letter: "し", words: { length: 2 } });
});

test("refuses what it cannot play", () => {
  expect(() => new Dictionary(["電車"])).toThrow('"電車" needs a reading');
  expect(() => new Dictionary(["ー"])).toThrow("has no letters");
  expect(() => new Dictionary([]).resolve({ after: "みかん" })).toThrow("the game is over");
  expect(() => new Dictionary([]).resolve({ letter: "ab" })).toThrow("more than one letter");
  const syllables = Array.from({ length: 2001 }, (_, i) => String.fromCharCode(0xac00 + i));
  expect(() => new Dictionary(syllables)).toThrow("2,000 different first and last letters");
  expect(new Dictionary([], { allowN: true }).resolve({ after: "みかん" }).letter).toBe("ん");
});

test("a played word whose reading is in doubt is refused", () => {
  const dictionary = new Dictionary(["市場(いちば)", "市場(しじょう)", "でんしゃ"]);
  expect(() => dictionary.resolve({ after: "市場" })).toThrow("may be いちば or しじょう");
  expect(() => dictionary.resolve({ used: ["電車"] })).toThrow('the played word "電車" needs a reading');
  expect(dictionary.resolve({ after: "市場(しじょう)" }).letter).toBe("う");
});
