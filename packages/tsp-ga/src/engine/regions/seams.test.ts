import { Budget } from "@karakuri/runtime";
import fc from "fast-check";
import { expect, test } from "vitest";
import { randomPoints } from "../../testing/oracle.ts";
import { evolve } from "../evolution/evolve.ts";
import { WORK_PER_SECOND } from "../evolution/run.ts";
import { orderLength, type PointTask, taskSize } from "../task.ts";
import { partition } from "./partition.ts";
import { Seams } from "./seams.ts";

test("any tour of the seams makes a tour of the whole, of the length foretold", async () => {
  const regionCounts = fc.integer({ min: 2, max: 7 });
  const property = fc.asyncProperty(fc.nat(), regionCounts, fc.boolean(), async (seed, regionCount, open) => {
    const coordinates = Float64Array.from(randomPoints(900, seed).flatMap(({ x, y }) => [x, y, 0]));
    const task: PointTask = {
      costs: { metric: "EUC_2D", coordinates },
      directed: false,
      open,
      fixed: [[3, 4]],
    };
    const { regions, isOnSeam } = partition(task, regionCount);
    isOnSeam.fill(1, 3, 5);
    const seams = new Seams(task, regions, isOnSeam);
    const budget = Budget.start({ effort: 5, threads: 1 }, WORK_PER_SECOND);
    const { order } = await evolve(seams.task, budget, { guide: seams.guide });
    const whole = seams.expand(order);
    expect(order.length).toBeLessThan(whole.length);
    expect([...whole.toSorted()]).toEqual(Array.from({ length: taskSize(task) }, (_, city) => city));
    expect([1, whole.length - 1]).toContain(Math.abs(whole.indexOf(3) - whole.indexOf(4)));
    expect(orderLength(task, whole)).toBe(orderLength(seams.task, order) + seams.extraLength);
  });
  await fc.assert(property, { seed: 1, numRuns: 15 });
});
