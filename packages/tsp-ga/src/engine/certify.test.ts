import { type Metric, tabulate, type Weights } from "@karakuri/places/weights";
import { Budget, finish, Random } from "@karakuri/runtime";
import fc from "fast-check";
import { expect, test } from "vitest";
import { OneTree } from "./bound/one-tree.ts";
import { Pricing } from "./bound/pricing.ts";
import { certify } from "./certify.ts";
import { WORK_PER_SECOND } from "./evolution/run.ts";
import { assignmentBound, patchedOrder, solveAssignment } from "./exact/assignment.ts";
import { solveExactly } from "./exact/dynamic-programming.ts";
import { localize } from "./graph/localize.ts";
import { nodesOf } from "./graph/nodes.ts";
import { type Edge, orderLength, type Task, taskSize } from "./task.ts";

const ON_EARTH = ["GEO", "geodesic", "hubeny"];
const FLAT = ["EUC_2D", "CEIL_2D", "ATT", "MAN_2D", "MAX_2D"];
const METRICS = [...ON_EARTH, ...FLAT, "EUC_3D", "MAN_3D", "MAX_3D", "euclidean"] as Metric[];
const MATRICES: Record<string, (random: Random) => number> = {
  ties: (random) => random.below(4),
  whole: (random) => random.below(1000),
  tenths: (random) => random.below(40) / 10,
  fractions: (random) => random.float(),
  "nearly equal": (random) => 1 + random.float() * 1e-7,
  huge: (random) => 1e9 + random.below(20),
  barred: (random) => (random.below(3) === 0 ? 1e9 : random.below(50)),
};

/** Costs that differ only in their last digits may defeat the ascent, but must never get a false proof. */
const ILL_SCALED = ["nearly equal", "huge"];

const ample = () => Budget.start({ effort: 30, threads: 1 }, WORK_PER_SECOND);

function randomCosts(kind: string, size: number, directed: boolean, random: Random): Weights {
  if (kind in MATRICES) {
    const drawn = tabulate(() => MATRICES[kind](random), size);
    const cost = (a: number, b: number) => drawn[directed || a < b ? a * size + b : b * size + a];
    return { metric: "matrix", matrix: tabulate(cost, size), size };
  }
  const onEarth = ON_EARTH.includes(kind);
  const spread = (onEarth ? [1e-4, 1, 90] : [2, 10, 1000])[random.below(3)];
  const reach = [1, onEarth ? 2 : 1, onEarth || FLAT.includes(kind) ? 0 : 1];
  const coordinate = (_: unknown, i: number) => (2 * random.float() - 1) * spread * reach[i % 3];
  return { metric: kind as Metric, coordinates: Float64Array.from({ length: 3 * size }, coordinate) };
}

/** A task, and a random order that has its fixed edges. */
function randomTask(kind: string, size: number, seed: number, directed: boolean) {
  const random = new Random(seed);
  const task: Task = {
    costs: randomCosts(kind, size, directed, random),
    directed: directed && kind in MATRICES,
    open: random.below(2) === 0,
    fixed: [],
  };
  const order = Int32Array.from({ length: taskSize(task) }, (_, city) => city);
  random.shuffle(order);
  const fixedShare = [0, 0, 0.2, 0.9][random.below(4)];
  const edges = Array.from(order, (city, i): Edge => [city, order[(i + 1) % order.length]]);
  task.fixed = edges.filter(() => random.float() < fixedShare);
  return { task, order };
}

function expectTour({ fixed, directed }: Task, order: Int32Array) {
  expect([...order.toSorted()]).toEqual([...order.keys()]);
  const follows = (a: number, b: number) => order[(order.indexOf(a) + 1) % order.length] === b;
  expect(fixed.filter(([a, b]) => !follows(a, b) && (directed || !follows(b, a)))).toEqual([]);
}

const cases = fc.tuple(fc.integer({ min: 6, max: 12 }), fc.nat(), fc.boolean());
const numRuns = 20;

test.each([...Object.keys(MATRICES), ...METRICS])(
  "from any tour, costs of the kind %s get a true bound, and a proof of the shortest",
  (kind) => {
    const property = fc.property(cases, ([size, seed, directed]) => {
      const { task, order } = randomTask(kind, size, seed, directed);
      const shortest = orderLength(task, solveExactly(task));
      for (const stopped of ["converged", "time"] as const) {
        const result = finish(certify(task, { order, stopped }, ample(), true));
        expectTour(task, result.order);
        expect(result.bound).toBeLessThanOrEqual(shortest * (1 + 1e-14));
        if (stopped === "converged" && !ILL_SCALED.includes(kind)) expect(result.stopped).toBe("optimal");
        if (result.stopped !== "optimal") continue;
        expect(orderLength(task, result.order)).toBeLessThanOrEqual(shortest * (1 + 1e-11));
      }
    });
    fc.assert(property, { seed: 1, numRuns });
  },
);

test.each(Object.keys(MATRICES))(
  "the assignment of %s costs bounds the tours, and patches into one",
  (kind) => {
    const property = fc.property(cases, ([size, seed]) => {
      const { task } = randomTask(kind, size, seed, true);
      const { next, prices } = finish(solveAssignment(task, ample())) ?? expect.unreachable();
      const cost = next.reduce((sum, to, from) => sum + nodesOf(task).distance(2 * from + 1, 2 * to), 0);
      const bound = assignmentBound(task, prices);
      expect(bound).toBeLessThanOrEqual(orderLength(task, solveExactly(task)));
      expect(bound).toBeGreaterThan(cost * (1 - 1e-9) - 1e-3);
      const patched = patchedOrder(task, next);
      if (patched) expectTour(task, patched);
    });
    fc.assert(property, { seed: 1, numRuns });
  },
);

test.each([...METRICS, "whole"])("pricing %s costs finds the cheapest 1-tree of all edges", (kind) => {
  const property = fc.property(fc.nat(), fc.boolean(), (seed, directed) => {
    const { task, tree } = localize(randomTask(kind, 60, seed, directed).task);
    const nodes = nodesOf(task);
    const { size, distance } = nodes;
    const random = new Random(seed);
    const penalties = Float64Array.from({ length: size }, () => random.gaussian() * distance(0, 3));
    const pricing = new Pricing(nodes, tree);
    finish(pricing.price(penalties, ample()));
    const priced = new OneTree(size).solve(pricing.list, penalties);
    for (let a = 0; a < size; a++) for (let b = 0; b < a; b++) pricing.add(a, b);
    const whole = new OneTree(size).solve(pricing.list, penalties);
    const unpenalized = new Float64Array(size);
    const lightest = new OneTree(size).solve(pricing.list, unpenalized);
    const hurried = new Pricing(nodes, tree);
    for (const _ of hurried.price(unpenalized, ample()))
      expect(hurried.forestBound).toBeLessThanOrEqual(lightest * (1 + 1e-12));
    expect(Math.abs(priced - whole)).toBeLessThanOrEqual(1e-9 * Math.abs(whole));
  });
  fc.assert(property, { seed: 1, numRuns: 4 });
});
