import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { GAME_TOOLS, makePuzzle } from "./puzzle.ts";
import { score } from "./score.ts";
import { buildModel } from "./search/model.ts";
import { ANY, Prover } from "./search/prover.ts";
import { isProvable } from "./search/thread-search.ts";
import { planDig } from "./solve.ts";

const gridOf = (text: string) => text.split(" ").map((row) => Array.from(row, Number));
const flat = (width: number, height: number, depth: number) =>
  Array.from({ length: height }, () => Array<number>(width).fill(depth));
const quick = { effort: 3000, threads: 1 };

/** The best `[found, price]` among all multisets of hits within the budget. */
function bruteForce(puzzle: ReturnType<typeof makePuzzle>) {
  const moves = puzzle.tools.flatMap(({ name, cost }) =>
    puzzle.wall.flatMap((row, y) => row.map((_, x) => ({ tool: name, x, y, cost }))),
  );
  let best = [-1, 0];
  const visit = (hits: typeof moves, first: number, left: number) => {
    const { found, cost } = score(puzzle, hits);
    const price = puzzle.goal === "cost" ? cost : hits.length;
    if (found > best[0] || (found === best[0] && price < best[1])) best = [found, price];
    for (let i = first; i < moves.length; i++)
      if (moves[i].cost <= left) visit([...hits, moves[i]], i, left - moves[i].cost);
  };
  visit([], 0, puzzle.budget ?? 0);
  return best;
}

const grids = (width: number, height: number, max: number) =>
  fc.array(fc.array(fc.nat(max), { minLength: width, maxLength: width }), {
    minLength: height,
    maxLength: height,
  });
const smallWalls = fc.oneof(grids(4, 3, 4), grids(2, 5, 5));
const smallRules = fc.record(
  {
    goal: fc.constantFrom("cost" as const, "hits" as const),
    budget: fc.nat(3),
    reveal: fc.nat(1),
    items: fc.constantFrom([[[1]]], [gridOf("11")], [gridOf("10 11"), gridOf("1 1")]),
    tools: fc.constantFrom(GAME_TOOLS, [
      { name: "rake", cost: 1, pattern: gridOf("201") },
      { name: "ring", cost: 2, pattern: gridOf("232 303 232") },
    ]),
  },
  { requiredKeys: ["goal", "budget"] },
);

describe("planDig", () => {
  test("agrees with brute force, and proves it", async () => {
    const property = fc.asyncProperty(smallWalls, smallRules, async (wall, rules) => {
      const dig = await planDig(wall, { ...rules, ...quick });
      const price = rules.goal === "cost" ? dig.cost : dig.hits.length;
      expect([dig.found, price]).toEqual(bruteForce(makePuzzle(wall, rules)));
      expect(dig.stopped).toBe("optimal");
    });
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });

  test.each([
    ["cost", 12],
    ["hits", 9],
  ] as const)("proves the least %s on a wall of soil", async (goal, least) => {
    const dig = await planDig(flat(13, 10, 2), { goal, ...quick });
    expect(dig).toMatchObject({ found: 108, total: 108, stopped: "optimal" });
    expect(goal === "cost" ? dig.cost : dig.hits.length).toBe(least);
  });

  test("claims no proof that it has not finished", async () => {
    const dig = await planDig(flat(13, 10, 6), { effort: 20, threads: 1 });
    expect(dig.found).toBe(108);
    expect(["time", "converged"]).toContain(dig.stopped);
  });

  test("digs exposed cells to depth 0", async () => {
    const expose = [1, 2, 2].map((x) => ({ x, y: 1 }));
    const dig = await planDig(flat(4, 3, 6), { expose, ...quick });
    expect(dig).toMatchObject({ cost: 4, found: 2, total: 2, stopped: "optimal" });
    expect(dig.after[1].slice(1, 3)).toEqual([0, 0]);
  });

  test("needs no hit on an open wall, and finds nothing with a tool that misses", async () => {
    expect(await planDig(flat(3, 3, 1))).toMatchObject({ hits: [], found: 4, stopped: "optimal" });
    const tools = [{ name: "fork", cost: 1, pattern: gridOf("10001") }];
    expect(await planDig(flat(2, 2, 2), { tools })).toMatchObject({ hits: [], found: 0, total: 1 });
  });

  test("takes no account of the margins of a mask", async () => {
    const dig = await planDig(flat(3, 2, 2), { items: [gridOf("000 011"), gridOf("11")], ...quick });
    expect(dig.total).toBe(4);
  });

  test.each([
    [flat(101, 2, 2), {}, "the width of the wall is 101"],
    [flat(1, 1, 2), {}, "no item fits"],
    [flat(3, 3, 2), { expose: [{ x: 3, y: 0 }] }, "3,0 is off the wall"],
    [flat(3, 3, 2), { tools: [{ name: "wedge", cost: 1, pattern: [[1, 1]] }] }, "has no centre"],
    [
      flat(3, 3, 2),
      { tools: [{ name: "wish", cost: 0, pattern: [[1]] }] },
      'the cost of the tool "wish" is 0',
    ],
    [flat(3, 3, 2), { items: [[[0]]] }, "all zeros"],
  ])("refuses faulty rules (%#)", async (wall, rules, message) => {
    await expect(planDig(wall, rules)).rejects.toThrow(message);
  });
});

test("many large tools on large items get a plan, but no tables for a proof", async () => {
  const tools = [1, 2, 3, 4, 5, 6].map((cost) => ({ name: `drill${cost}`, cost, pattern: flat(9, 9, cost) }));
  const [wall, items] = [flat(20, 20, 9), [flat(9, 9, 1)]];
  expect(isProvable(buildModel(makePuzzle(wall, { items })))).toBe(true);
  expect(isProvable(buildModel(makePuzzle(wall, { items, tools })))).toBe(false);
  expect(await planDig(wall, { items, tools, effort: 10, threads: 1 })).toMatchObject({
    found: 144,
    total: 144,
  });
});

// The local search would hide a prover that refuted too much.
test("the prover finds the best plan by itself, and no better one", () => {
  const property = fc.property(smallWalls, smallRules, (wall, rules) => {
    const puzzle = makePuzzle(wall, rules);
    const model = buildModel(puzzle);
    const [found, price] = bruteForce(puzzle);
    const misses = model.targets.length - (found - score(puzzle, []).found);
    const prover = new Prover(model);
    const cost = rules.budget;
    if (misses > 0)
      expect(prover.decide({ price: ANY, cost, misses: misses - 1 }, Infinity)).toBe("impossible");
    if (price > 0) expect(prover.decide({ price: price - 1, cost, misses }, Infinity)).toBe("impossible");
    if (price > 0 && rules.goal === "cost")
      expect(prover.decide({ price: price - 1, cost: ANY, misses }, Infinity)).toBe("impossible");
    expect(prover.decide({ price, cost: ANY, misses }, Infinity)).toBeInstanceOf(Array);
    const moves = prover.decide({ price, cost, misses }, Infinity) as number[];
    expect(
      score(
        puzzle,
        moves.map((id) => model.moves[id].hit),
      ).found,
    ).toBe(found);
  });
  fc.assert(property, { seed: 2, numRuns: 80 });
});

test("a hit takes its pattern from the depths, and what falls off the wall is lost", () => {
  const hits = [
    { tool: "hammer", x: 0, y: 0 },
    { tool: "pick", x: 2, y: 1 },
  ];
  const puzzle = makePuzzle(gridOf("144 444 666"), {});
  expect(score(puzzle, hits)).toEqual({ cost: 3, found: 1, total: 4, after: gridOf("023 222 665") });
});
