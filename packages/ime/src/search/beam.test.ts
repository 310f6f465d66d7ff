import fc from "fast-check";
import { expect, test } from "vitest";
import { Engine } from "../engine.ts";
import { textOf, type Word } from "../word.ts";
import { CHEAPEST_ONLY, wordsOf } from "./beam.ts";
import { unknownWord } from "./nodes.ts";

const engine = new Engine();
const { dictionary, vocabulary } = engine;

/** The cost of every way to cut a reading into words, by trying them all. */
function allPaths(reading: string, before: Word[] = [], cost = 0): { text: string; cost: number }[] {
  const rightId = before.at(-1)?.rightId ?? 0;
  if (reading === "") return [{ text: textOf(before), cost: cost + dictionary.closingCosts[rightId] }];
  const words = [...reading].flatMap((_, i) => vocabulary.wordsRead(reading.slice(0, i + 1)));
  return [...words, unknownWord(reading[0])].flatMap((word) =>
    allPaths(
      reading.slice(word.reading.length),
      [...before, word],
      cost + dictionary.costsAfter(rightId)[word.leftId] + word.cost,
    ),
  );
}

// Kana with few words each, which spell no number.
const readings = fc.string({ unit: fc.constantFrom(..."ぬぺざぼむげっー"), minLength: 1, maxLength: 4 });

test("the lattice's best is the cheapest of all paths, and a wide beam lists the next in order", () => {
  fc.assert(
    fc.property(readings, (reading) => {
      const costs = new Map<string, number>();
      for (const { text, cost } of allPaths(reading))
        costs.set(text, Math.min(cost, costs.get(text) ?? cost));
      const expected = [...costs.values()].sort((a, b) => a - b);
      expect(engine.paths(reading, CHEAPEST_ONLY)[0].total).toBe(expected[0]);

      const listed = new Map<string, number>();
      for (const path of engine.paths(reading, {
        ...CHEAPEST_ONLY,
        width: 500,
        slack: 3000,
        listsAll: true,
      })) {
        if (!listed.has(textOf(wordsOf(path)))) listed.set(textOf(wordsOf(path)), path.total);
      }
      expect([...listed.values()]).toEqual(expected.filter((cost) => cost <= expected[0] + 3000));
    }),
    { seed: 1, numRuns: 40 },
  );
});

test("a score can overturn the dictionary's choice", () => {
  const favouring = (text: string) => ({ score: (word: Word) => (word.text === text ? -3000 : 0) });
  expect(textOf(wordsOf(engine.paths("あめ", favouring("飴"))[0]))).toBe("飴");
  expect(textOf(wordsOf(engine.paths("あめ", CHEAPEST_ONLY)[0]))).toBe("雨");
});
