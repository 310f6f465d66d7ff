import { expect, it } from "vitest";
import { parseMaze } from "../../parse-maze.ts";
import { mapOf } from "../../testing/maps.ts";
import { Board } from "../state/board.ts";
import { Threats } from "../state/threats.ts";
import { Escapes, NO_ESCAPE } from "./escapes.ts";

/** The steps to shake off a V that has just moved left along the top of a ring. */
function stepsToEscape(top) {
  const board = new Board(
    parseMaze(mapOf(9, "#############", top, "#.#########.#", "#...........#", "#############")),
  );
  const threats = new Threats(board);
  return new Escapes(board, threats).steps(threats.moveChaser(threats.chasers[0], board.start), board.start);
}

it("tells a chaser that follows from one that is walking away", () => {
  expect(stepsToEscape("#....@.V....#")).toBe(NO_ESCAPE);
  expect(stepsToEscape("#....V@.....#")).toBe(3);
});
