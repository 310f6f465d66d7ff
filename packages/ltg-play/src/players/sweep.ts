import { isIdentity, LAST_SLOT, type Move, type SlotsView } from "@karakuri/ltg";
import type { Board } from "../board.ts";
import { build } from "../terms/build.ts";
import { movesToNumber } from "../terms/numbers.ts";
import { compose, delay, type Term, via } from "../terms/term.ts";
import { ALL_SLOTS, cheapest, rangeSums } from "./survey.ts";

/** How many times a sweep uses its card before it runs out of applications. */
export const SWEEP_REACH = 132;
/** A sweep's reach comes first; this only parts equals. */
const COST_OF_A_MOVE = 0.001;
/** How many idle slots one that holds a term is worth, as a target. */
const BUSY_SLOT_WORTH = 20;

/** One move that uses a card over and over, from the argument `start` on. */
export interface Sweep {
  card: "dec" | "revive";
  /** `succ` walks along the slots, and `I` stays on one. */
  advance: "succ" | "I";
  start: number;
}

/** The slots that a sweep works in. The loop stays in its slot, for the next time. */
export interface SweepSlots {
  scratch: number;
  loop: number;
  trigger: number;
}

export function* sweep(board: Board, { card, advance, start }: Sweep, slots: SweepSlots): Generator<Move> {
  const step: Term = ["S", card, advance];
  // Finding itself is the dearer half of the loop, so each round takes two steps.
  const loop: Term = ["S", delay("get", slots.loop), compose(step, step)];
  yield* build(board, slots.trigger, [via(slots.loop, loop), via(slots.scratch, start)]);
}

function bestStart(worthAt: (argument: number) => number): number {
  const worthOf = rangeSums(ALL_SLOTS.map(worthAt));
  return cheapest(
    ALL_SLOTS,
    (start) => COST_OF_A_MOVE * movesToNumber(start) - worthOf(start, start + SWEEP_REACH),
  );
}

export function worthOfSlot({ fields }: SlotsView, slot: number): number {
  return isIdentity(fields[slot]) ? 1 : BUSY_SLOT_WORTH;
}

/** The sweep of `dec` that comes nearest to killing most. */
export function aimDec({ enemy }: Board): Sweep {
  const start = bestStart((argument) => {
    const slot = LAST_SLOT - argument;
    return enemy.vitality[slot] > 0 ? worthOfSlot(enemy, slot) / enemy.vitality[slot] : 0;
  });
  return { card: "dec", advance: "succ", start };
}

/** The sweep of `revive` that raises most. */
export function aimRevive({ me }: Board): Sweep {
  return { card: "revive", advance: "succ", start: bestStart((slot) => (me.vitality[slot] > 0 ? 0 : 1)) };
}
