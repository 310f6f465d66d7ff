import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Dictionary } from "../dictionary.ts";
import { bruteForce, smallDictionaries } from "../testing/small-games.ts";
import { judge } from "./judge.ts";

const tangle = readFileSync(
  new URL("../../../../fixtures/shiritori-solve/tangle.txt", import.meta.url),
  "utf8",
)
  .trim()
  .split(" ");

test.each([
  ["abc", 11],
  ["abcde", 15],
  ["abcdefg", 18],
  ["あかさん", 14],
])("agrees with brute force on the letters %s", async (letters, size) => {
  const starts = fc.constantFrom(undefined, letters[0]);
  const property = fc.asyncProperty(smallDictionaries(letters, size), starts, async (words, letter) => {
    const winning = bruteForce<string[]>(words, letter, (moves) =>
      moves.filter(({ word, value }) => value.length === 0 && !word.endsWith("ん")).map(({ word }) => word),
    );
    const verdict = await judge(new Dictionary(words), { letter });
    expect(verdict).toMatchObject({ winning, undecided: [], outcome: winning.length > 0 ? "win" : "lose" });
  });
  await fc.assert(property, { seed: 1, numRuns: 100 });
});

test("the word just played and the used words are gone", async () => {
  const dictionary = new Dictionary(["ab", "ba"]);
  expect((await judge(dictionary, { letter: "b" })).losing).toEqual(["ba"]);
  expect((await judge(dictionary, { after: "AB" })).winning).toEqual(["ba"]);
  expect((await judge(dictionary, { letter: "b", used: ["Ab", "other"] })).winning).toEqual(["ba"]);
});

test("follows a game that is longer than the call stack is deep", async () => {
  const words = Array.from({ length: 30_001 }, (_, i) => `${"abc"[i % 3]}${i}${"bca"[i % 3]}`);
  expect(await judge(new Dictionary(words), { letter: "a", effort: 10_000 })).toMatchObject({
    outcome: "win",
  });
});

test("out of time, it claims nothing and still suggests a word", async () => {
  const verdict = await judge(new Dictionary(tangle), { letter: "a", effort: 10 });
  expect(verdict).toMatchObject({ outcome: "unknown", winning: [], stopped: "time" });
  expect(verdict.undecided).toContain(verdict.suggestion);
});

test("threads share out the moves and lose none", async () => {
  const verdict = await judge(new Dictionary(tangle), { effort: 300, threads: 2 });
  expect([...verdict.winning, ...verdict.losing, ...verdict.undecided].sort()).toEqual(
    [...new Set(tangle)].sort(),
  );
});
