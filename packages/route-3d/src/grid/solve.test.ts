import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { solveRouting } from "../solve.ts";
import { cablesAmong, forEveryAnswer, randomProblem, shortestSteps } from "../testing/problems.ts";
import { cornersOf } from "./record.ts";

const QUICK = { effort: 200, threads: 1 };
const seeds = fc.integer({ min: 1, max: 1e6 });
const tinySizes = fc.constantFrom([4, 4, 1], [1, 3, 5], [2, 2, 3], [3, 2, 2], [7, 1, 2]);
const reasonsOf = ({ unrouted }) => unrouted.map(({ name, reason }) => `${name}: ${reason}`);

describe("as many pairs as fit", () => {
  test("matches brute force, and the bounds hold", async () => {
    const property = fc.asyncProperty(seeds, tinySizes, fc.nat(2), async (seed, size, walls) => {
      const problem = randomProblem(seed, size, 4, walls);
      let most = 0;
      forEveryAnswer(problem, (routes) => {
        most = Math.max(most, routes.length);
      });
      const { score, bound, stopped } = await solveRouting(problem, { ...QUICK, bound: true });
      expect(score).toBe(most);
      expect(bound).toBeGreaterThanOrEqual(most);
      expect(stopped).toBe(score === bound ? "optimal" : "converged");
    });
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });

  test("negotiation beats the greedy start, and the Lagrangian bound beats the volume bound", async () => {
    const problem = randomProblem(1, [10, 10, 10], 500);
    const greedy = await solveRouting(problem, { effort: 1 });
    const found = await solveRouting(problem, { effort: 400, bound: true });
    expect(found.score).toBeGreaterThan(1.15 * greedy.score);
    expect(found.bound).toBeLessThan(0.95 * greedy.bound);
    expect(found.bound).toBeGreaterThanOrEqual(found.score);
  });

  test("long routes are negotiated too", async () => {
    const problem = randomProblem(2, [150, 4, 4], 80);
    const greedy = await solveRouting(problem, { effort: 1 });
    const found = await solveRouting(problem, QUICK);
    expect(found.score).toBeGreaterThan(greedy.score);
    expect(found.routes.some(({ cells }) => cells.length > 40)).toBe(true);
  });

  test("two threads give the same answer every time", async () => {
    const problem = randomProblem(3, [14, 14, 14], 1300, 100);
    const run = () => solveRouting(problem, { effort: 1050, threads: 2 });
    const first = await run();
    expect(first).toEqual(await run());
    expect(first.score).toBeGreaterThan(1.2 * (await solveRouting(problem, { effort: 1 })).score);
  }, 120_000);

  test("a crowded grid with no walls, which the SIMD kernel takes, does as well as with one", async () => {
    const walled = randomProblem(5, [12, 9, 17], 900, 1);
    const general = await solveRouting(walled, QUICK);
    const dense = await solveRouting({ ...walled, walls: undefined }, QUICK);
    expect(dense.score).toBeGreaterThanOrEqual(general.score);
    expect(dense).toEqual(await solveRouting({ ...walled, walls: undefined }, QUICK));
  });

  test("a cost for bends straightens the routes", async () => {
    const problem = randomProblem(4, [12, 12, 12], 20);
    const [plain, straight] = await Promise.all(
      [0, 3].map((bendCost) => solveRouting(problem, { ...QUICK, bendCost })),
    );
    expect(straight.score).toBe(20);
    expect(straight.bends).toBeLessThan(plain.bends);
  });
});

describe("every pair", () => {
  test("costs what brute force finds, or names those left over", async () => {
    const property = fc.asyncProperty(seeds, tinySizes, fc.nat(3), async (seed, size, bendCost) => {
      const problem = randomProblem(seed, size, 3);
      const costOf = (cells) => cells.length - 1 + bendCost * (cornersOf(cells).length - 2);
      let most = 0;
      let least = Infinity;
      forEveryAnswer(problem, (routes) => {
        most = Math.max(most, routes.length);
        if (routes.length === 3)
          least = Math.min(least, costOf(routes[0]) + costOf(routes[1]) + costOf(routes[2]));
      });
      const { score, length, bends, unrouted } = await solveRouting(problem, {
        ...QUICK,
        all: true,
        bendCost,
      });
      expect([score, unrouted.length]).toEqual([most, 3 - most]);
      if (most === 3) expect(length + bendCost * bends).toBe(least);
    });
    await fc.assert(property, { seed: 2, numRuns: 60 });
  });

  test("a maze gets a shortest route, or none if there is none", async () => {
    const property = fc.asyncProperty(seeds, async (seed) => {
      const problem = { ...randomProblem(seed, [6, 7, 8], 1, 180), kind: "maze" };
      const { routes, stopped } = await solveRouting(problem);
      expect([routes[0]?.length, stopped]).toEqual([shortestSteps(problem), "optimal"]);
    });
    await fc.assert(property, { seed: 3, numRuns: 60 });
  });
});

describe("cables", () => {
  const plate =
    (hole) =>
    ([x, y, z]) =>
      x === 10 && !(Math.abs(y - 7) <= hole && Math.abs(z - 7) <= hole);

  test("keep the clearance from walls and from each other", async () => {
    const property = fc.asyncProperty(seeds, fc.integer({ min: 1, max: 2 }), async (seed, clearance) => {
      const problem = { ...randomProblem(seed, [12, 11, 10], 4, 4), kind: "cables" };
      const { routes, walls } = await solveRouting(problem, { effort: 20, clearance });
      const isNear = (a, b) => a.every((at, axis) => Math.abs(at - b[axis]) <= clearance);
      const wallCells = walls.flatMap(([x, y, z, length]) => Array.from({ length }, (_, i) => [x, y, z + i]));
      expect(routes.length).toBeGreaterThan(0);
      for (const { pair, cells } of routes) {
        const others = routes.filter((route) => route.pair !== pair).flatMap((route) => route.cells);
        const middle = cells.filter((cell) => !isNear(cell, cells[0]) && !isNear(cell, cells.at(-1)));
        expect(cells.filter((cell) => others.some((other) => isNear(cell, other)))).toEqual([]);
        expect(middle.filter((cell) => wallCells.some((wall) => isNear(cell, wall)))).toEqual([]);
      }
    });
    await fc.assert(property, { seed: 4, numRuns: 30 });
  });

  test("pass a hole only if it is wide enough, and only as many as fit", async () => {
    const ends = [
      [0, 2, 2, 20, 2, 2],
      [0, 12, 12, 20, 12, 12],
    ];
    const solve = (hole) =>
      solveRouting(cablesAmong([21, 15, 15], plate(hole), ends), { ...QUICK, clearance: 1 });
    expect((await solve(2)).score).toBe(2);
    expect((await solve(1)).unrouted).toMatchObject([
      { reason: expect.stringMatching(/past the other cables/) },
    ]);
    expect(reasonsOf(await solve(0))[0]).toMatch(/^a: no way .* is wide enough for the clearance/);
    expect(reasonsOf(await solve(-1))[0]).toBe("a: walls part its terminals");
  });

  test("never cross another's terminal, even one that has no route", async () => {
    const problem = cablesAmong([5, 1, 1], () => false, [
      [0, 0, 0, 3, 0, 0],
      [2, 0, 0, 9, 0, 0],
    ]);
    expect(reasonsOf(await solveRouting(problem, QUICK))).toEqual([
      "a: other cables' terminals block every way",
      "b: its terminal (9,0,0) lies outside the grid, (0,0,0) to (4,0,0) (--margin widens it)",
    ]);
    expect((await solveRouting(problem, { ...QUICK, all: false })).score).toBe(1);
  });

  test("with misplaced terminals are named, and the rest are routed", async () => {
    const problem = cablesAmong([21, 15, 15], plate(3), [
      [0, 0, 0, 20, 0, 0],
      [10, 0, 0, 5, 5, 5],
      [0, 0, 0, 5, 9, 5],
      [3, 9, 9, 3, 9, 9],
      [1, 1, 0, 18, 9, 9],
    ]);
    const routing = await solveRouting(problem, { ...QUICK, clearance: 1 });
    expect(routing.routes.map(({ name }) => name)).toEqual(["a"]);
    expect(reasonsOf(routing)).toEqual([
      "b: its terminal (10,0,0) lies in a wall",
      'c: its terminal (0,0,0) is also a terminal of cable "a"',
      "d: both its terminals are in the cell (3,9,9)",
      'e: its terminal (1,1,0) is closer than the clearance to a terminal of cable "a"',
    ]);
  });

  test("go a longer way to save bends, if told to", async () => {
    const isWall = ([x, y]) => (x === 2 && y < 2) || (x === 4 && y > 0 && y < 5);
    const problem = cablesAmong([7, 6, 1], isWall, [[0, 0, 0, 6, 0, 0]]);
    expect(await solveRouting(problem, QUICK)).toMatchObject({ length: 10, bends: 3 });
    expect(await solveRouting(problem, { ...QUICK, bendCost: 7 })).toMatchObject({ length: 16, bends: 2 });
  });

  test("on a large grid find pinholes in a thin wall, one each", async () => {
    const isWall = ([x, y, z]) => x === 31 && !(y === 3 && z === 52) && !(y === 57 && z === 2);
    const ends = [
      [5, 20, 40, 55, 20, 40],
      [5, 22, 40, 55, 22, 40],
      [5, 24, 40, 55, 24, 40],
    ];
    const two = await solveRouting(cablesAmong([60, 60, 60], isWall, ends.slice(0, 2)), { effort: 3000 });
    expect([two.score, two.length]).toEqual([2, 50 + 2 * (17 + 12) + 50 + 2 * (35 + 38)]);
    const three = await solveRouting(cablesAmong([60, 60, 60], isWall, ends), { effort: 1000 });
    expect([three.score, three.unrouted.length]).toEqual([2, 1]);
  }, 120_000);
});
