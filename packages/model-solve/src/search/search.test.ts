import { Budget } from "@karakuri/runtime";
import { emptyGrid, type Grid } from "@karakuri/voxel";
import { expect, test } from "vitest";
import { modelOf, modelWhere } from "../testing/models.ts";
import { legsBetween } from "./routes.ts";
import { Search, WORK_PER_SECOND } from "./search.ts";

/** Searches for a build on this thread. `seconds` is counted work, so it does not depend on the machine. */
function searchFor(target: Grid, effort: number) {
  const budget = Budget.start({ effort }, WORK_PER_SECOND);
  const legs = legsBetween(emptyGrid(target.resolution), target);
  const { plans, converged } = new Search(legs, budget, 0, 1, () => undefined).run();
  return { energy: plans[0]?.energy, converged, seconds: budget.elapsed };
}

test("a tiny model converges at once, however much time there is", () => {
  const { energy, converged, seconds } = searchFor(modelOf(4, [1, [1, 0, 1], [2, 2, 2]]), 60_000);
  expect([energy, converged]).toEqual([2940, true]);
  expect(seconds).toBeLessThan(0.2);
});

test("a model with too many corners is given up after one look", () => {
  // Walls at every other x, with a chequerboard of studs between them.
  const studded = modelWhere(130, (x, y, z) => x % 2 === 1 || (y + z) % 2 === 0);
  const { energy, seconds } = searchFor(studded, 0);
  expect(energy).toBeUndefined();
  // One look is 0.55.
  expect(seconds).toBeLessThan(1);
});
