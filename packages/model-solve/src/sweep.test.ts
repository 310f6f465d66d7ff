import { simulate } from "@karakuri/nanobot";
import { emptyGrid } from "@karakuri/voxel";
import fc from "fast-check";
import { expect, test } from "vitest";
import { sweep } from "./sweep.ts";
import { randomModel } from "./testing/models.ts";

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
