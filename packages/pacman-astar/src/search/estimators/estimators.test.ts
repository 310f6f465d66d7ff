import { Random } from "@karakuri/runtime";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { LEFT } from "../../maze.ts";
import { parseMaze } from "../../parse-maze.ts";
import { mapOf, smallMaps } from "../../testing/maps.ts";
import { Referee } from "../../testing/referee.ts";
import { Board, MOVES, WALL } from "../state/board.ts";
import { Situations } from "../state/situations.ts";
import { NearbyDots } from "./nearby-dots.ts";
import { Postman } from "./postman.ts";
import { Tour } from "./tour.ts";

function tourOf(board, finale = board.anywhere) {
  const tour = new Tour(board, new NearbyDots(board));
  tour.follow([], finale);
  tour.kick(new Random(1), 50);
  return tour;
}

describe.each([
  ["Tour", tourOf],
  ["Postman", (board) => new Postman(board)],
])("%s", (_, estimatorOf) => {
  it("counts the walk in and out of dead ends", () => {
    const board = new Board(parseMaze(mapOf(99, "########", "#..@...#", "###.####", "########")));
    expect(new Situations(board, estimatorOf(board), []).estimate(0)).toBe(9);
  });

  it("repairs its plan along any walk, and ends at 0", () => {
    const property = fc.property(smallMaps, fc.nat(), (map, seed) => {
      const board = new Board(parseMaze(map));
      const situations = new Situations(board, estimatorOf(board), []);
      const random = new Random(seed);
      let situation = 0;
      while (situations.dotsLeft(situation) > 0) {
        expect(situations.estimate(situation)).toBeGreaterThanOrEqual(situations.dotsLeft(situation));
        const move = random.below(MOVES);
        if (board.neighbours[situations.cell(situation) * MOVES + move] !== WALL)
          situation = situations.after(situation, move);
      }
      expect(situations.estimate(situation)).toBe(0);
    });
    fc.assert(property, { seed: 1, numRuns: 60 });
  });
});

it("Tour ends on its finale", () => {
  const board = new Board(parseMaze(mapOf(99, "########", "#..@...#", "########")));
  const situations = new Situations(board, tourOf(board, 0), []);
  expect(situations.estimate(0)).toBe(8);
  // Once the finale is eaten, the tour may end anywhere.
  expect(situations.estimate(situations.after(situations.after(0, LEFT), LEFT))).toBe(5);
});

it("Tour finds the shortest walk through a small map with no enemies", () => {
  const property = fc.property(smallMaps, (map) => {
    const peaceful = map.replace(/[A-Z]/g, " ").replace(/^\d+/, "99");
    const board = new Board(parseMaze(peaceful));
    const shortest = 99 + board.dotCount - new Referee(peaceful).bestScore();
    expect(new Situations(board, tourOf(board), []).estimate(0)).toBe(shortest);
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});
