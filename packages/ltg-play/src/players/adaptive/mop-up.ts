import { LAST_SLOT, type Move } from "@karakuri/ltg";
import type { Board } from "../../board.ts";
import type { Strategy } from "../../scheduler.ts";
import { build } from "../../terms/build.ts";
import { movesToNumber } from "../../terms/numbers.ts";
import { ALL_SLOTS } from "../survey.ts";
import { aimDec, sweep } from "../sweep.ts";
import type { SlotAllocator } from "./slot-allocator.ts";
import { AMOUNTS } from "./zombie-effect.ts";

/** About what the first sweep takes, with its loop to build. */
const SWEEP_MOVES = 50;

function movesToDec(slot: number): number {
  return movesToNumber(LAST_SLOT - slot) + 1;
}

/** Whether the enemy has nothing left that is worth a zombie. */
export function isFeeble({ enemy }: Board): boolean {
  return enemy.vitality.every((vitality) => vitality < AMOUNTS[0]);
}

/** Finishes off revived slots with `dec`: one by one if they are few, and otherwise by the hundred. */
export function mopUp(allocator: SlotAllocator): Strategy {
  // Survivors that revive each other would outlast any number of single blows, so those have a budget.
  let singleMovesLeft = SWEEP_MOVES;
  return (board: Board): Iterable<Move> => {
    const { vitality } = board.enemy;
    const survivors = ALL_SLOTS.filter((slot) => vitality[slot] > 0);
    const singleMoves = survivors.reduce((moves, slot) => moves + vitality[slot] * movesToDec(slot), 0);
    if (survivors.length === 0 || singleMoves > singleMovesLeft)
      return sweep(board, aimDec(board), allocator.sweepSlots(board, "dec loop"));
    singleMovesLeft -= movesToDec(survivors[0]);
    return build(board, allocator.trigger(board), ["dec", LAST_SLOT - survivors[0]]);
  };
}
