import type { Random } from "@karakuri/runtime";
import { mealsOf } from "../route.ts";
import type { Board } from "../state/board.ts";

/** The weight of the latest route against those before. */
const LEARNING_RATE = 0.25;
/** The dots that a route leaves share the blame for this many steps. */
const STEPS_FOR_LEFTOVERS = 80;
/** What a dot weighs before any blame, in wasted steps. Dead ends are where enemies trap Pac-Man. */
const LEAST_WEIGHT = 0.01;
const DEAD_END_WEIGHT = 15;

/** Learns which dots the enemies guard, from the steps that routes waste before eating them. */
export class DotWeights {
  private readonly board: Board;
  private readonly wastedSteps: Float64Array;

  constructor(board: Board) {
    this.board = board;
    this.wastedSteps = new Float64Array(board.dotCount);
  }

  learn(moves: string): void {
    const { board, wastedSteps } = this;
    const meals = mealsOf(board, moves);
    const wasted = new Float64Array(board.dotCount).fill(STEPS_FOR_LEFTOVERS / (board.dotCount - meals.size));
    let [cell, time] = [board.start, 0];
    for (const [dot, eatenAt] of meals) {
      wasted[dot] = eatenAt - time - board.distance(cell, dot);
      [cell, time] = [dot, eatenAt];
    }
    for (const [dot, steps] of wasted.entries())
      wastedSteps[dot] += LEARNING_RATE * (steps - wastedSteps[dot]);
  }

  /** A dot, the more likely the harder it is. */
  draw(random: Random): number {
    const { degree } = this.board;
    const weights = this.wastedSteps.map(
      (steps, dot) => steps + (degree[dot] === 1 ? DEAD_END_WEIGHT : LEAST_WEIGHT),
    );
    let rest = random.float() * weights.reduce((sum, weight) => sum + weight);
    let dot = 0;
    for (; dot < weights.length - 1 && rest >= weights[dot]; dot++) rest -= weights[dot];
    return dot;
  }
}
