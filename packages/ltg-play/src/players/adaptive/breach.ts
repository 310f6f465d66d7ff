import { attackDamage, LAST_SLOT, type Move } from "@karakuri/ltg";
import type { Board } from "../../board.ts";
import { build } from "../../terms/build.ts";
import { movesToNumber } from "../../terms/numbers.ts";
import { via } from "../../terms/term.ts";
import { ALL_SLOTS, cheapest } from "../survey.ts";
import { SWEEP_REACH, sweep } from "../sweep.ts";
import type { SlotAllocator } from "./slot-allocator.ts";
import { AMOUNTS } from "./zombie-effect.ts";

/** Moves of an attack or a sweep, beside those that spell numbers. */
const BLOW_MOVES = 8;
/** An argument takes three moves a card. */
const ARGUMENT_MOVES = 3;

/** Our slots that can pay and live, those with the shortest addresses first. */
function payersOf({ me }: Board, amount: number): number[] {
  return ALL_SLOTS.filter((slot) => me.vitality[slot] > amount).sort(
    (a, b) => movesToNumber(a) - movesToNumber(b),
  );
}

function blowsToKill({ enemy }: Board, target: number, damage: number): number {
  return Math.ceil(enemy.vitality[target] / damage);
}

/** The enemy slot that blows of this damage kill in fewest moves. */
function easiestTarget(board: Board, damage: number): number {
  return cheapest(ALL_SLOTS, (slot) => {
    const blowMoves = BLOW_MOVES + ARGUMENT_MOVES * (movesToNumber(LAST_SLOT - slot) - 1);
    return blowsToKill(board, slot, damage) * blowMoves;
  });
}

/** Kills any one enemy slot, for zombies to be planted in. */
export function* breach(board: Board, allocator: SlotAllocator): Generator<Move> {
  const strongest = Math.max(...board.me.vitality);
  const affordable = AMOUNTS.findLast((amount) => amount < strongest) ?? 0;
  if (attackDamage(affordable) < SWEEP_REACH) {
    // Too poor to attack; `dec` is slow, but free.
    const start = LAST_SLOT - easiestTarget(board, SWEEP_REACH);
    return yield* sweep(board, { card: "dec", advance: "I", start }, allocator.sweepSlots(board, "dec loop"));
  }
  const target = easiestTarget(board, attackDamage(affordable));
  const amount = AMOUNTS.find(
    (n) => n === affordable || attackDamage(n) >= board.enemy.vitality[target],
  ) as number;
  const payment = via(allocator.slotFor(board, "scratch"), amount);
  for (const payer of payersOf(board, amount)) {
    if (board.enemy.vitality[target] <= 0) return;
    if (board.me.vitality[payer] <= amount) continue;
    yield* build(board, allocator.trigger(board), ["attack", payer, LAST_SLOT - target, payment]);
  }
}
