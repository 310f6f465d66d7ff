import { playSchema } from "@karakuri/core/records/play";
import * as v from "valibot";
import { expect, it } from "vitest";
import { runTool } from "../../../test/support/run.ts";
import { mapOf } from "./testing/maps.ts";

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
