import fc from "fast-check";
import { expect, it } from "vitest";
import { parseMaze } from "../../parse-maze.ts";
import { mapOf, smallMaps } from "../../testing/maps.ts";
import { Referee } from "../../testing/referee.ts";
import { Board } from "../state/board.ts";
import { Threats } from "../state/threats.ts";
import { FREE, Lookahead } from "./lookahead.ts";

function lookaheadOf(map) {
  const board = new Board(parseMaze(map));
  const lookahead = new Lookahead(board, new Threats(board));
  expect(lookahead.catchUp()).toBe(true);
  return lookahead.atStart;
}

it("counts the positions until a chaser corners Pac-Man", () => {
  expect(lookaheadOf(mapOf(20, "########", "#...@.V#", "########"))).toBe(5);
});

it("sees no end where he can run round the blocks", () => {
  const rows = ["#V.@....#", "#.#.#.#.#", "#.......#", "#.#.#.#.#", "#.......#"];
  expect(lookaheadOf(mapOf(20, "#########", ...rows, "#########"))).toBe(FREE);
});

it("leaves a step for every dot that exhaustive search eats", () => {
  let limited = 0;
  const property = fc.property(smallMaps, (map) => {
    const dots = parseMaze(map).dots.length;
    const steps = lookaheadOf(map) - 1;
    if (steps >= dots) return;
    limited++;
    expect(new Referee(map).bestScore()).toBeLessThanOrEqual(steps);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
  expect(limited).toBeGreaterThan(5);
});
