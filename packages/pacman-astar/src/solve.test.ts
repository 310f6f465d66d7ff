import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parseMaze } from "./parse-maze.ts";
import { solve } from "./solve.ts";
import { mapOf, smallMaps } from "./testing/maps.ts";
import { randomMaze } from "./testing/random-maze.ts";
import { Referee } from "./testing/referee.ts";

const LARGE = randomMaze({
  columns: 8,
  rows: 6,
  pitch: 3,
  loops: 0.7,
  dots: 1,
  enemies: "VLRJ",
  maxSteps: 600,
  seed: 3,
});

describe("solve", () => {
  it("proves the score that exhaustive search finds, cleared or not", async () => {
    const outcomes = new Set();
    const property = fc.asyncProperty(smallMaps, async (map) => {
      const referee = new Referee(map);
      const play = await solve(parseMaze(map), { effort: 5000, threads: 1 });
      const score = referee.bestScore();
      expect(play).toMatchObject({ score, bound: score, stopped: "optimal" });
      expect(referee.score(play.moves)).toBe(score);
      outcomes.add(play.outcome);
    });
    await fc.assert(property, { seed: 1, numRuns: 100 });
    expect(outcomes).toEqual(new Set(["cleared", "caught", "timeout"]));
  });

  it("never scores less with more effort", async () => {
    const scores = [];
    for (const effort of [1, 40, 90, 200, 400]) {
      const play = await solve(parseMaze(LARGE), { effort, threads: 1 });
      expect(new Referee(LARGE).score(play.moves)).toBe(play.score);
      expect(play.bound).toBeGreaterThan(play.score);
      scores.push(play.score);
    }
    expect(scores).toEqual(scores.toSorted((a, b) => a - b));
    expect(scores.at(-1)).toBeGreaterThan(scores[0]);
  });

  it("repeats itself on several threads, and does no worse than on one", async () => {
    const run = (threads) => solve(parseMaze(LARGE), { effort: 200, threads });
    const play = await run(2);
    expect(await run(2)).toEqual(play);
    expect(play.score).toBeGreaterThanOrEqual((await run(1)).score);
  });

  it("finishes its first route however short the time", async () => {
    expect(await solve(parseMaze(LARGE), { timeLimit: 1e-6 })).toMatchObject({
      cleared: true,
      stopped: "time",
    });
  });

  it("gives its best so far when aborted", async () => {
    const controller = new AbortController();
    const options = { timeLimit: 600, signal: controller.signal, onProgress: () => controller.abort() };
    expect(await solve(parseMaze(LARGE), options)).toMatchObject({ cleared: true, stopped: "interrupt" });
  });

  it.each([
    ["#.@.#. L#", 2],
    ["# @ #. L#", 0],
  ])("eats what it can reach in %s", async (row, score) => {
    const maze = parseMaze(mapOf(20, "#########", row, "#########"));
    expect(await solve(maze)).toMatchObject({ cleared: false, score, stopped: "optimal" });
  });
});
