import fc from "fast-check";
import { expect, it } from "vitest";
import { parseMaze } from "../../parse-maze.ts";
import { mapOf, smallMaps } from "../../testing/maps.ts";
import { Referee } from "../../testing/referee.ts";
import { NO_ROUTE } from "../route.ts";
import { Board } from "../state/board.ts";
import { Threats } from "../state/threats.ts";
import { AStar } from "./a-star.ts";

function searchOf(map) {
  const board = new Board(parseMaze(map));
  return new AStar(board, new Threats(board), NO_ROUTE);
}

it("finds the best route with no help from a beam", () => {
  const property = fc.property(smallMaps, (map) => {
    const referee = new Referee(map);
    const { moves, score } = searchOf(map).expand(Infinity, NO_ROUTE);
    expect(score).toBe(referee.bestScore());
    expect(referee.score(moves)).toBe(score);
  });
  fc.assert(property, { seed: 2, numRuns: 100 });
});

it("knows at once that all but the last dead end are walked twice", () => {
  const map = mapOf(20, "########", "#..@...#", "###.####", "########");
  expect(searchOf(map).ceiling).toBe(6 + 20 - (2 * 2 + 2 * 1 + 3));
});
