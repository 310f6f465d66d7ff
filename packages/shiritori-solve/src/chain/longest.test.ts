import fc from "fast-check";
import { expect, test } from "vitest";
import { Dictionary } from "../dictionary.ts";
import { bruteForce, smallDictionaries } from "../testing/small-games.ts";
import { longestChain } from "./longest.ts";

test.each([
  ["abc", 12],
  ["abcdef", 18],
  ["abcdefghij", 24],
  ["あかさたん", 14],
])("agrees with brute force on the letters %s", async (letters, size) => {
  const starts = fc.constantFrom(undefined, letters[0]);
  const property = fc.asyncProperty(smallDictionaries(letters, size), starts, async (words, letter) => {
    const length = bruteForce<number>(words, letter, (moves) =>
      Math.max(0, ...moves.map(({ value }) => value + 1)),
    );
    const chain = await longestChain(new Dictionary(words), { letter });
    expect(chain).toMatchObject({ length, bound: length, stopped: "optimal" });
    expect(new Set(chain.words).size).toBe(length);
    expect(chain.words.slice(1).map((word) => word[0])).toEqual(
      chain.words.slice(0, -1).map((word) => word.at(-1)),
    );
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

const ISLANDS = ["ab", "ba", "cd", "de", "ec", "ff", "bc"];

test("joins the cycles that it can, and leaves the rest", async () => {
  expect((await longestChain(new Dictionary(ISLANDS))).words).toEqual(["ba", "ab", "bc", "cd", "de", "ec"]);
});

test("an interrupted search gives a chain and an honest bound", async () => {
  const chain = await longestChain(new Dictionary(ISLANDS), { signal: AbortSignal.abort() });
  expect(chain).toMatchObject({ length: 6, bound: 7, stopped: "interrupt" });
});
