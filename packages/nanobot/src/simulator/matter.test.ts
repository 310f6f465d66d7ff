import fc from "fast-check";
import { expect, test } from "vitest";
import { groundedVoxels, region } from "../testing/plain-simulator.ts";
import { anyDraw, gridOf } from "../testing/support.ts";
import { Matter } from "./matter.ts";

const SIDE = 5;
const ALL = region([0, 0, 0], [SIDE - 1, SIDE - 1, SIDE - 1]);

test("groundedness agrees with a flood, through any fills and voids", () => {
  const verdicts = { grounded: 0, floating: 0 };
  const property = fc.property(anyDraw, (draw) => {
    const full = groundedVoxels(new Set(ALL.filter(() => draw(2) === 0)));
    const matter = new Matter(gridOf(SIDE, full));
    const cellOf = (key: string) =>
      matter.cellAt(...(key.split(",").map(Number) as [number, number, number]));
    const toggle = (key: string) =>
      full.delete(key) ? matter.clear(cellOf(key)) : full.add(key) && matter.fill(cellOf(key));
    for (let round = 0; round < 60; round++) {
      for (let left = draw(6); left >= 0; left--) toggle(ALL[draw(ALL.length)]);
      const grounded = groundedVoxels(full);
      // A failure ends a run, so most floating parts are cleared before the check.
      if (draw(30) > 0) for (const key of [...full]) if (!grounded.has(key)) toggle(key);
      const adrift = matter.settle();
      expect(adrift < 0).toBe(grounded.size === full.size);
      verdicts[adrift < 0 ? "grounded" : "floating"]++;
      if (adrift < 0) continue;
      const key = String(matter.pointOf(adrift));
      expect([full.has(key), grounded.has(key)]).toEqual([true, false]);
      return;
    }
  });
  fc.assert(property, { seed: 1, numRuns: 120 });
  expect(verdicts.floating).toBeGreaterThan(30);
  expect(verdicts.grounded).toBeGreaterThan(2000);
});
