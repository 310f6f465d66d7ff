import { simulate } from "@karakuri/nanobot";
import { Random } from "@karakuri/runtime";
import { countFull, type Grid } from "@karakuri/voxel";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { planBlasts } from "../demolish/blasts.ts";
import { demolish } from "../demolish/demolish.ts";
import { Grounding } from "../demolish/grounding.ts";
import { randomCorner } from "../demolish/picker.ts";
import { Demolition } from "../demolish/strategy.ts";
import { Dismantling } from "../dismantle/strategy.ts";
import { splice } from "../flight/splice.ts";
import { UNMETERED } from "../meter.ts";
import { encodePlans } from "../plan/encode.ts";
import { reverse } from "../plan/plan.ts";
import { Buffers, Site } from "../site.ts";
import { modelOf, randomModel } from "../testing/models.ts";

/** Plans with no search around them, which would hide a plan that the simulator rejects. */
function plansOf(Kind: typeof Demolition | typeof Dismantling, model: Grid, attempts = 1, seed = 1) {
  const site = new Site(new Buffers(model.resolution), model);
  const strategy = new Kind(site, new Random(seed));
  return Array.from({ length: attempts }, () => {
    const plan = strategy.attempt(UNMETERED);
    strategy.adopt();
    return {
      forwards: () => simulate({ nbt: encodePlans(site.lattice, [plan]), source: model }),
      backwards: () => simulate({ nbt: encodePlans(site.lattice, [reverse(plan)]), target: model }),
    };
  });
}

const randomModels = (largest: number) =>
  fc
    .tuple(fc.integer({ min: 3, max: largest }), fc.nat())
    .map(([resolution, seed]) => randomModel(resolution, seed))
    .filter((model) => countFull(model) > 0);

const SHAPES = {
  "one voxel": modelOf(3, [1, [1, 0, 1], [1, 0, 1]]),
  "a sealed hollow with a stalactite": modelOf(
    14,
    [1, [1, 0, 1], [12, 12, 12]],
    [0, [2, 1, 2], [11, 11, 11]],
    [1, [6, 4, 6], [6, 11, 6]],
    [1, [4, 4, 4], [8, 4, 8]],
  ),
  "a hook that hangs almost to the floor": modelOf(
    45,
    [1, [1, 0, 5], [1, 43, 5]],
    [1, [1, 43, 5], [43, 43, 5]],
    [1, [43, 1, 5], [43, 43, 5]],
  ),
  "a solid too thick for any box to reach through": modelOf(40, [1, [1, 0, 1], [38, 38, 38]]),
  "a deep cup": modelOf(40, [1, [1, 0, 1], [38, 38, 38]], [0, [3, 2, 3], [36, 38, 36]]),
};

describe.each(Object.entries(SHAPES))("%s", (_, model) => {
  test("is built in Low", () => {
    expect(plansOf(Dismantling, model)[0].backwards()).toMatchObject({ valid: true, highSteps: 0 });
  });

  test("is demolished in Low", () => {
    expect(plansOf(Demolition, model)[0].forwards()).toMatchObject({ valid: true, highSteps: 0 });
  });
});

test("a model goes High when all that is within reach holds something up", () => {
  // A lid, the only voxel that need go from the wall of a sealed hollow, holds a stud inside.
  const whole = modelOf(9, [1, [1, 0, 1], [7, 7, 7]], [0, [2, 1, 2], [6, 6, 6]], [1, [4, 5, 4], [4, 6, 4]]);
  const part = modelOf(9, [1, [1, 0, 1], [7, 7, 7]], [0, [2, 1, 2], [6, 6, 6]], [0, [4, 7, 4], [4, 7, 4]]);
  const site = new Site(new Buffers(9), whole, part);
  const plan = new Dismantling(site, new Random(1)).attempt(UNMETERED);
  const forwards = simulate({ nbt: encodePlans(site.lattice, [plan]), source: whole, target: part });
  const backwards = simulate({
    nbt: encodePlans(site.lattice, [reverse(plan)]),
    source: part,
    target: whole,
  });
  for (const { fault, highSteps } of [forwards, backwards])
    expect([fault, highSteps > 0]).toEqual([undefined, true]);
});

test("dismantling any model is valid forwards and backwards, whatever the settings", () => {
  fc.assert(
    fc.property(randomModels(10), fc.nat(), (model, seed) => {
      for (const plan of plansOf(Dismantling, model, 2, seed)) {
        expect(plan.forwards().fault).toBeUndefined();
        expect(plan.backwards().fault).toBeUndefined();
      }
    }),
    { seed: 1, numRuns: 12 },
  );
});

test("demolishing any model is valid, whatever the settings", () => {
  fc.assert(
    fc.property(randomModels(44), fc.nat(), (model, seed) => {
      for (const plan of plansOf(Demolition, model, 3, seed)) expect(plan.forwards().fault).toBeUndefined();
    }),
    { seed: 1, numRuns: 10 },
  );
});

test("a demolition that lets matter float goes High for just those steps", () => {
  const source = modelOf(
    45,
    [1, [1, 0, 5], [1, 43, 5]],
    [1, [1, 43, 5], [9, 43, 5]],
    [1, [9, 1, 5], [9, 43, 5]],
  );
  const site = new Site(new Buffers(45), source);
  const random = new Random(1);
  const style = { rivals: 0, overhead: 1, digCost: 1, tolerance: 1, checks: 0 };
  const briefing = { ...style, corner: randomCorner(random), opening: [] };
  const blasts = planBlasts(site, new Grounding(site.lattice, site.doomed), briefing, random, UNMETERED);
  const plan = demolish(
    site,
    blasts,
    { maxBots: 4, lateness: 1, haste: 20, chainPull: 1 },
    random,
    UNMETERED,
  );
  const outcome = simulate({ nbt: encodePlans(site.lattice, [plan]), source });
  expect(outcome.fault).toBeUndefined();
  expect(outcome.highSteps).toBeGreaterThan(0);
  expect(outcome.highSteps).toBeLessThan(outcome.steps / 3);
});

test("a removal and a build are spliced into fewer steps than both take", () => {
  let saved = 0;
  fc.assert(
    fc.property(fc.integer({ min: 6, max: 10 }), fc.nat(), (resolution, seed) => {
      const [source, target] = [randomModel(resolution, seed), randomModel(resolution, seed + 1)];
      fc.pre(countFull(source) > 0 && countFull(target) > 0);
      const [buffers, random] = [new Buffers(resolution), new Random(seed)];
      const removal = new Demolition(new Site(buffers, source), random).attempt(UNMETERED);
      const build = reverse(new Dismantling(new Site(buffers, target), random).attempt(UNMETERED));
      const spliced = splice(buffers, removal, build, random);
      expect(
        simulate({ nbt: encodePlans(buffers.lattice, [spliced]), source, target }).fault,
      ).toBeUndefined();
      saved += removal.steps + build.steps - spliced.steps;
    }),
    { seed: 1, numRuns: 10 },
  );
  expect(saved).toBeGreaterThan(10);
});
