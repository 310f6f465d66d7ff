import { simulate } from "@karakuri/nanobot";
import { Budget } from "@karakuri/runtime";
import { emptyGrid } from "@karakuri/voxel";
import fc from "fast-check";
import { expect, test } from "vitest";
import { lastResort } from "./search/assemble.ts";
import { legsBetween } from "./search/routes.ts";
import { Search, WORK_PER_SECOND } from "./search/search.ts";
import { sweep } from "./sweep.ts";
import { modelOf, randomModel } from "./testing/models.ts";

test("the sweep turns any model into any other", () => {
  fc.assert(
    fc.property(fc.integer({ min: 3, max: 45 }), fc.nat(), fc.boolean(), (resolution, seed, fromNothing) => {
      const source = fromNothing ? emptyGrid(resolution) : randomModel(resolution, seed);
      const target = randomModel(resolution, seed + 1);
      expect(simulate({ nbt: sweep(source, target), source, target }).fault).toBeUndefined();
    }),
    { seed: 1, numRuns: 8 },
  );
});

test.each([1, 2, 3])("a source that has a plan is not swept, with seed %i", (seed) => {
  const source = modelOf(45, [1, [1, 0, 1], [43, 40, 43]]);
  const target = modelOf(45, [1, [1, 0, 1], [43, 0, 3]]);
  const legs = legsBetween(source, target);
  const budget = Budget.start({ effort: 0, seed }, WORK_PER_SECOND);
  // As the first of two threads, it owes only the removal.
  const findings = new Search(legs.slice(0, 2), budget, 0, 2, () => undefined).run();
  const { valid, steps } = simulate({ nbt: lastResort(source, target, legs, [findings]), source, target });
  expect([findings.plans[1], valid]).toEqual([undefined, true]);
  expect(steps).toBeLessThan(400);
});
