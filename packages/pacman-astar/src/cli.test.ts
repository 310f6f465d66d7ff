import { playSchema } from "@karakuri/core/records/play";
import * as v from "valibot";
import { expect, it } from "vitest";
import { runTool } from "../../../test/support/run.ts";
import { mapOf } from "./testing/maps.ts";
import { randomMaze } from "./testing/random-maze.ts";
import { Referee } from "./testing/referee.ts";

const SMALL = "fixtures/pacman-astar/small.txt";
const run = (args, stdin) => runTool("pacman-astar", args, { stdin });

it("proves a small map, and reads its own record as that map", async () => {
  const solved = await run([SMALL, "--effort", "5000"]);
  const play = v.parse(playSchema, solved.records()[0]);
  expect(play).toMatchObject({ name: SMALL, cleared: true, steps: 48, score: 67, stopped: "optimal" });
  expect(play.actors.map(({ kind, moves }) => `${kind}${moves.length}`)).toEqual([
    "@48",
    "V48",
    "R48",
    "L48",
    "H48",
  ]);
  const replayed = await run(["--replay", play.moves], solved.stdout);
  expect(replayed.status).toBe(0);
  expect(replayed.records()).toMatchObject([{ name: SMALL, score: 67, actors: play.actors }]);
});

it("prints the best route with status 1 when the map cannot be cleared", async () => {
  const { status, stdout, stderr } = await run(
    ["--format", "moves"],
    mapOf(3, "#########", "#.@...#.#", "#########"),
  );
  expect({ status, stdout }).toEqual({ status: 1, stdout: "lll\n" });
  expect(stderr).toContain("the dot in row 2, column 8 is walled off");
  expect(stderr).toContain("out of time at step 3 with 3 of 5 dots");
});

it.each([
  ["", "caught"],
  [".", "caught"],
  ["j", "invalid"],
])("judges the route %j with status 1", async (route, outcome) => {
  const { status, records } = await run([SMALL, "--replay", route]);
  expect(status).toBe(1);
  expect(records()).toMatchObject([{ cleared: false, outcome, score: 0 }]);
});

it("plays keys from a pipe", async () => {
  const { records } = await run([SMALL, "--play"], "h\nul\x1b[Chqk");
  expect(records()).toMatchObject([{ moves: "llh" }]);
});

it.each([
  [["--play", "--replay", "h", SMALL], "not both"],
  [["--play"], "stdin"],
])("refuses %j", async (args, message) => {
  const { status, stdout, stderr } = await run(args, mapOf(3, "####", "#@.#", "####"));
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
  expect(stderr).toContain(message);
});

/** Solves a square maze that is full of dots, and has the referee confirm the score. */
async function solveMaze(size, recipe, seed) {
  const map = randomMaze({ columns: size, rows: size, dots: 1, maxSteps: 6000, ...recipe });
  const [play] = (await run(["--effort", "700", "--threads", "1", "--seed", seed], map)).records();
  expect(new Referee(map).score(play.moves)).toBe(play.score);
  return play;
}

it("backs out of a tail that bars the last dead ends", async () => {
  const play = await solveMaze(12, { pitch: 3, loops: 0.6, enemies: "VHLRJ", seed: 1 }, "2");
  expect(play.cleared).toBe(true);
});

it("proves that two chasers deny an open room, and eats most of what they leave", async () => {
  const play = await solveMaze(18, { pitch: 1, loops: 1, enemies: "VH", seed: 8 }, "1");
  expect(play).toMatchObject({ cleared: false, dots: 321, bound: 297 });
  expect(play.score).toBeGreaterThan(240);
});
