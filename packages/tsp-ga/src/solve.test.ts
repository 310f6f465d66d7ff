import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  evaluateTour,
  fromMatrix,
  fromPlaces,
  fromPoints,
  NoTourError,
  readProblem,
  solveTour,
} from "./index.ts";
import { bruteForce, idsOf, lengthUnder, type Rules, randomMatrix, randomPoints } from "./testing/oracle.ts";

const QUICK = { effort: 300, threads: 1 };

function rulesFor(size: number) {
  const id = fc.integer({ min: 1, max: size });
  const maybe = fc.option(id, { nil: undefined, freq: 2 });
  const fixed = fc.array(
    fc.tuple(id, id).filter(([a, b]) => a !== b),
    { maxLength: 3 },
  );
  return fc
    .record({ open: fc.boolean(), start: maybe, end: maybe, fixed })
    .map(
      (rules): Rules => ({ ...rules, end: rules.open && rules.end !== rules.start ? rules.end : undefined }),
    );
}

const isDirected = (rows: number[][]) => rows.some((row, i) => row.some((cost, j) => cost !== rows[j][i]));

test("small problems match brute force under any rules, and have no tour only when it finds none", async () => {
  const cases = fc.integer({ min: 2, max: 6 }).chain((size) => fc.tuple(fc.constant(size), rulesFor(size)));
  const property = fc.asyncProperty(cases, fc.nat(), fc.boolean(), async ([size, rules], seed, directed) => {
    const rows = randomMatrix(size, seed, directed).map((row) =>
      row.map((cost) => (cost > 80 ? Infinity : cost)),
    );
    const cost = (a: number, b: number) => rows[a][b];
    const best = bruteForce(rules, size, cost, isDirected(rows));
    const solving = solveTour(fromMatrix(rows), rules);
    if (best === Infinity) return void (await expect(solving).rejects.toThrow(NoTourError));
    const tour = await solving;
    expect(tour).toMatchObject({ length: best, stopped: "optimal", closed: !rules.open });
    expect(lengthUnder(rules, idsOf(tour), size, cost, isDirected(rows))).toBe(best);
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test("the search keeps every rule, on points, on shared spots and on matrices", async () => {
  const size = 40;
  const kinds = fc.constantFrom("points", "spots", "symmetric", "directed");
  const property = fc.asyncProperty(kinds, rulesFor(size), fc.nat(), async (kind, rules, seed) => {
    const points = randomPoints(size, seed, kind === "spots" ? 5 : 1000);
    const rows = ["points", "spots"].includes(kind)
      ? undefined
      : randomMatrix(size, seed, kind === "directed");
    const cost = (a: number, b: number) =>
      rows?.[a][b] ?? Math.hypot(points[a].x - points[b].x, points[a].y - points[b].y);
    const problem = rows ? fromMatrix(rows) : fromPoints(points);
    const tour = await solveTour(problem, { ...rules, effort: 5, threads: 1 }).catch((error) => error);
    if (tour instanceof NoTourError)
      return void expect(tour.message).toMatch(/^no tour has all the fixed edges/);
    expect(lengthUnder(rules, idsOf(tour), size, cost, kind === "directed")).toBeCloseTo(tour.length, 6);
  });
  await fc.assert(property, { seed: 2, numRuns: 60 });
});

describe("known optima", () => {
  const grid = Array.from({ length: 400 }, (_, i) => ({ x: (i * 7) % 20, y: Math.floor(i / 20) }));

  test("a grid is toured in unit steps", async () => {
    expect((await solveTour(fromPoints(grid), QUICK)).length).toBe(400);
  });

  test("an open path runs from end to end of a line", async () => {
    const line = Array.from({ length: 101 }, (_, i) => ({ x: (i * 37) % 101, y: 0 }));
    expect(await solveTour(fromPoints(line), { ...QUICK, open: true })).toMatchObject({
      length: 100,
      closed: false,
    });
  });

  test("a way that is barred by a huge cost does not drown the others", async () => {
    const rows = grid.map((a) => grid.map((b) => Math.hypot(a.x - b.x, a.y - b.y)));
    const barred = rows.map((row) => row.map((cost) => (cost > 20 ? 1e15 : cost)));
    expect((await solveTour(fromMatrix(barred), QUICK)).length).toBe(400);
    const few = Array.from({ length: 8 }, (_, from) =>
      Array.from(
        { length: 8 },
        (_, to) => [0, 0.25, 1e15, 0.125, null, 0.25, 0.25, 0.25][(to - from + 8) % 8],
      ),
    );
    expect((await solveTour(fromMatrix(few), { fixed: [[1, 4]] })).length).toBe(1);
  });

  test("the one tour that has routes is found", async () => {
    const rows = randomMatrix(61, 3, true).map((row, from) =>
      row.map((cost, to) => (to === (from + 17) % 61 ? 1 : cost < 3 ? 50 : null)),
    );
    expect((await solveTour(fromMatrix(rows), QUICK)).length).toBe(61);
  });

  test("costs that are nearly the same both ways do as well as the symmetric tour", async () => {
    const points = randomPoints(200, 7);
    const noise = randomMatrix(200, 7, true, 3);
    const rows = points.map((p, i) => points.map((q, j) => Math.hypot(p.x - q.x, p.y - q.y) + noise[i][j]));
    const symmetric = idsOf(await solveTour(fromPoints(points), { ...QUICK, effort: 30 }));
    const { length } = await solveTour(fromMatrix(rows), { ...QUICK, effort: 400 });
    expect(length).toBeLessThanOrEqual(evaluateTour(fromMatrix(rows), symmetric).length);
  });

  test("fixed edges may make up the whole tour", async () => {
    const ids = Array.from({ length: 30 }, (_, i) => i + 1);
    const fixed = ids.map((id): [number, number] => [id, (id % 30) + 1]);
    expect(idsOf(await solveTour(fromPoints(randomPoints(30, 1)), { ...QUICK, fixed }))).toEqual(ids);
  });

  test("thousands of places at a few addresses are solved exactly, address by address", async () => {
    const corners = Array.from({ length: 4000 }, (_, i) => ({ x: i % 2, y: (i >> 1) % 2 }));
    expect(await solveTour(fromPoints(corners))).toMatchObject({ length: 4, stopped: "optimal" });
  });

  test("places round the pole and across the antimeridian go in order of longitude", async () => {
    const places = Array.from({ length: 36 }, (_, i) => ({ lat: 80, lon: ((i * 70) % 360) - 180 }));
    const lons = (await solveTour(fromPlaces(places), QUICK)).stops.map(({ lon = 0 }) => lon);
    expect(new Set(lons.slice(1).map((lon, i) => Math.abs(lon - lons[i]) % 340))).toEqual(new Set([10]));
  });
});

test("one place is a tour of length 0", async () => {
  expect(await solveTour(fromPlaces([{ lat: 35, lon: 135 }]))).toMatchObject({
    length: 0,
    stops: [{ id: 1 }],
  });
});

test("a path with only its end named starts at the first place, unless it is open", async () => {
  const line = fromPoints([1, 0, 2, 3].map((x) => ({ x, y: 0 })));
  expect(idsOf(await solveTour(line, { end: 4 }))).toEqual([1, 2, 3, 4]);
  expect(idsOf(await solveTour(line, { end: 4, open: true }))).toEqual([2, 1, 3, 4]);
  expect(await solveTour(line, { start: 4, end: 4 })).toMatchObject({ closed: true, length: 6 });
});

test("a search that converges gives the same tour on any number of threads", async () => {
  const problem = fromPoints(randomPoints(250, 4));
  const one = await solveTour(problem, { effort: 1e6, threads: 1 });
  expect(one.stopped).toBe("converged");
  expect(await solveTour(problem, { effort: 1e6, threads: 2 })).toEqual(one);
});

test("a search with no time, or stopped at once, still gives a whole tour", async () => {
  const problem = fromPoints(randomPoints(3000, 5, 1e6));
  const late = await solveTour(problem, { timeLimit: 0, threads: 1 });
  const stopped = await solveTour(problem, { signal: AbortSignal.abort(), threads: 1 });
  expect([late.stopped, stopped.stopped]).toEqual(["time", "interrupt"]);
  expect([late, stopped].map((tour) => new Set(idsOf(tour)).size)).toEqual([3000, 3000]);
});

test("a little effort brings random points close to the known limit", async () => {
  // The shortest tours of 2,000 uniform points average about 0.725 × sqrt(n × area), and 3-opt's 0.75.
  const { length } = await solveTour(fromPoints(randomPoints(2000, 6, 1e6)), QUICK);
  expect(length / 1e6 / Math.sqrt(2000)).toBeLessThan(0.735);
});

test("very many points are solved by regions, on any threads, and keep the rules", async () => {
  const problem = fromPoints(randomPoints(52_000, 8, 1e6));
  const tour = await solveTour(problem, { effort: 250, threads: 2, start: 9, end: 5, fixed: [[1, 2]] });
  const ids = idsOf(tour);
  expect([ids[0], ids.at(-1), Math.abs(ids.indexOf(1) - ids.indexOf(2))]).toEqual([9, 5, 1]);
  expect(tour.length / 1e6 / Math.sqrt(52_000)).toBeLessThan(0.75);
});

describe("proofs and bounds", () => {
  test("everyday lists are proved, on Earth and on one-way streets", async () => {
    const points = randomPoints(50, 3);
    const places = fromPlaces(points.map(({ x, y }) => ({ lat: 35 + x / 1e4, lon: 139 + y / 1e4 })));
    const detours = randomMatrix(30, 3, true, 200);
    const streets = detours.map((row, i) =>
      row.map(
        (detour, j) => detour + Math.abs(points[i].x - points[j].x) + Math.abs(points[i].y - points[j].y),
      ),
    );
    for (const problem of [places, fromMatrix(streets)]) {
      const tour = await solveTour(problem, { effort: 5000, threads: 1, bound: true });
      expect(tour).toMatchObject({ stopped: "optimal", bound: tour.length });
    }
  });

  test("a directed matrix full of ties is proved at a size that branching could not", async () => {
    const rows = randomMatrix(400, 1, true, 30);
    expect(await solveTour(fromMatrix(rows), QUICK)).toMatchObject({ stopped: "optimal", length: 0 });
  });

  test("the bound comes close on tight clusters, and only when asked for", async () => {
    const centres = randomPoints(8, 1, 1e6);
    const points = randomPoints(400, 2).map(({ x, y }, i) => ({
      x: x + centres[i % 8].x,
      y: y + centres[i % 8].y,
    }));
    const { length, bound = 0 } = await solveTour(fromPoints(points), { ...QUICK, bound: true });
    expect(bound).toBeLessThan(length);
    expect(bound).toBeGreaterThan(0.98 * length);
    expect((await solveTour(fromPoints(points), { ...QUICK, effort: 5 })).bound).toBeUndefined();
  });

  test("no proof overlooks that rounded costs may repay a second visit to a spot", async () => {
    // Each arm is 0.4 from the middle, which rounds to 0; arms are 1 apart.
    const arms = [
      [0.4, 0],
      [0, 0.4],
      [-0.4, 0],
      [0, -0.4],
    ];
    const nodes = [...arms, ...Array.from({ length: 16 }, () => [0, 0])].map(
      ([x, y], i) => `${i + 1} ${x} ${y}`,
    );
    const text = `TYPE: TSP\nDIMENSION: 20\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n${nodes.join("\n")}`;
    expect(await solveTour(readProblem(text), QUICK)).toMatchObject({ length: 0, stopped: "optimal" });
  });
});

describe("evaluateTour", () => {
  const square = fromPoints([0, 1, 3, 2].map((i) => ({ x: 3 * (i & 1), y: 4 * (i >> 1), name: "abcd"[i] })));

  test("measures the tour as given", () => {
    expect(evaluateTour(square, [1, 3, 2, 4]).length).toBe(18);
    expect(evaluateTour(square, [1, 3, 2, 4, 1]).length).toBe(18);
    expect(evaluateTour(square, [1, 3, 2, 4], { open: true }).length).toBe(14);
  });

  test.each([
    [[1, 2, 2, 4], {}, 'the tour repeats "b" and leaves out "d"'],
    [[1, 2, 3, 5], {}, "the tour has the id 5; expected 1 to 4"],
    [[1, 2, 3, 4], { start: "B" }, 'the tour does not start at "b"'],
    [[1, 2, 3, 4], { fixed: [["a", "d"] as const] }, 'lacks the fixed edge from "a" to "d"'],
    [[1, 2, 3, 4], { start: "z" }, '--start is "z"; expected the name of a place, or an id from 1 to 4'],
  ])("refuses %j with %j", (ids, options, message) => {
    expect(() => evaluateTour(square, ids, options)).toThrow(message);
  });
});
