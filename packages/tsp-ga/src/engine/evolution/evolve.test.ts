import { Budget } from "@karakuri/runtime";
import fc from "fast-check";
import { expect, test } from "vitest";
import { randomMatrix, randomPoints } from "../../testing/oracle.ts";
import { solveExactly } from "../exact/dynamic-programming.ts";
import { ALL_ROUND, KdTree } from "../graph/kd-tree.ts";
import { NearestList } from "../graph/nearest-list.ts";
import { Points } from "../graph/points.ts";
import { orderLength, type Task } from "../task.ts";
import { evolve } from "./evolve.ts";
import { WORK_PER_SECOND } from "./run.ts";

const flat = (points: { x: number; y: number }[]) =>
  Float64Array.from(points.flatMap(({ x, y }) => [x, y, 0]));

async function search(task: Task, effort: number) {
  let reported = Infinity;
  const { order } = await evolve(task, Budget.start({ effort, threads: 1 }, WORK_PER_SECOND), {
    onBest: (best) => {
      reported = best;
    },
  });
  return { length: orderLength(task, order), reported, cities: new Set(order).size };
}

test("evolution finds what dynamic programming proves", async () => {
  const property = fc.asyncProperty(fc.nat(), fc.boolean(), fc.boolean(), async (seed, directed, open) => {
    const matrix = Float64Array.from(randomMatrix(13, seed, directed).flat());
    const task: Task = { costs: { metric: "matrix", matrix, size: 13 }, directed, open, fixed: [[2, 7]] };
    expect((await search(task, 100)).length).toBe(orderLength(task, solveExactly(task)));
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test.each(["EUC_2D", "MAN_2D", "ATT"] as const)(
  "the gains of all changes add up to the length in %s",
  async (metric) => {
    const task: Task = {
      costs: { metric, coordinates: flat(randomPoints(1500, 1)) },
      directed: false,
      open: false,
      fixed: [],
    };
    const { length, reported, cities } = await search(task, 100);
    expect([length, cities]).toEqual([reported, 1500]);
  },
);

test("the k-d tree finds the nearest points, all round and in each quadrant", () => {
  const property = fc.property(
    fc.nat(),
    fc.constantFrom(3, 20, 1e6),
    fc.integer({ min: 1, max: 200 }),
    (seed, side, count) => {
      const given = randomPoints(count, seed, side);
      const tree = new KdTree(new Points("euclidean", flat(given)));
      const points = Array.from(tree.order, (index) => given[index]);
      const from = seed % count;
      for (const quadrant of [ALL_ROUND, 0, 1, 2, 3]) {
        const found = new NearestList(5);
        tree.nearest(from, quadrant, found);
        const squares = points
          .filter((_, i) => i !== from && (quadrant === ALL_ROUND || tree.inQuadrant(from, i, quadrant)))
          .map(({ x, y }) => (x - points[from].x) ** 2 + (y - points[from].y) ** 2);
        expect([...found.costs.subarray(0, found.count)]).toEqual(squares.sort((a, b) => a - b).slice(0, 5));
      }
    },
  );
  fc.assert(property, { seed: 1 });
});
