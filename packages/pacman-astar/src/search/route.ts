import { MOVE_LETTERS } from "../maze.ts";
import { type Board, MOVES } from "./state/board.ts";

/** Moves that Pac-Man survives, and what they score. */
export interface Route {
  moves: string;
  score: number;
}

export const NO_ROUTE: Route = { moves: "", score: 0 };

/** The higher-scoring route; the first if they tie. */
export function better(a: Route, b: Route): Route {
  return b.score > a.score ? b : a;
}

/** The dots that some moves eat, in order, each with its step. */
export function mealsOf(board: Board, moves: string): Map<number, number> {
  const meals = new Map<number, number>();
  for (let time = 0, cell = board.start; time < moves.length; time++) {
    cell = board.neighbours[cell * MOVES + MOVE_LETTERS.indexOf(moves[time])];
    if (cell < board.dotCount && !meals.has(cell)) meals.set(cell, time + 1);
  }
  return meals;
}
