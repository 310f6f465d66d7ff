import fc from "fast-check";
import { expect, test } from "vitest";
import { tellApart } from "./names.ts";
import { textWidth } from "./text.ts";

test("a name that is like no other loses its end", () => {
  expect(tellApart(["Depot", "Northgate Medical Centre, Building A"], 120)).toEqual([
    "Depot",
    "Northgate Medic…",
  ]);
});

test.each([
  [
    ["Northgate Medical Centre, Building A", "Northgate Medical Centre, Building B"],
    ["Northgate…Building A", "Northgate…Building B"],
  ],
  [
    ["interview-with-the-mayor-part-1-final-mix-v2.wav", "interview-with-the-mayor-part-2-final-mix-v2.wav"],
    ["…part-1-final-mix-v2.…", "…part-2-final-mix-v2.…"],
  ],
  [
    ["東京都立中央図書館分館第一閲覧室東側", "東京都立中央図書館分館第一閲覧室西側"],
    ["東京都立中央図書…室東側", "東京都立中央図書…室西側"],
  ],
])("names that begin alike keep what differs (%#)", (names, shown) => {
  expect(tellApart(names, 160)).toEqual(shown);
});

test("names that differ in up to two places stay apart, and fit", () => {
  const word = fc.constantFrom("East", "West", "1", "12", "");
  const name = fc
    .tuple(word, word)
    .map(([a, b]) => `The Northgate Medical Centre ${a} wing of the old building ${b}`);
  fc.assert(
    fc.property(fc.array(name), (names) => {
      const shown = tellApart(names, 180);
      expect(new Set(shown).size).toBe(new Set(names).size);
      expect(shown.filter((text) => textWidth(text) > 181)).toEqual([]);
    }),
    { seed: 3 },
  );
});
