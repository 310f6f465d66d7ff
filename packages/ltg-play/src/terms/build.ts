import { isIdentity, left, type Move, sameValue, type Value } from "@karakuri/ltg";
import { type Board, SlotLost } from "../board.ts";
import { compile, type Step } from "./compile.ts";
import type { Term } from "./term.ts";

/** How many steps a field shows to be done, or undefined if it is no stage of the term. */
function stepsDone(steps: Step[], field: Value): number | undefined {
  const latest = steps.findLastIndex((step) => step.field !== undefined && sameValue(step.field, field));
  return latest >= 0 || isIdentity(field) ? latest + 1 : undefined;
}

function holds({ me }: Board, slot: number, value: Value): boolean {
  return me.vitality[slot] > 0 && sameValue(me.fields[slot], value);
}

/**
 * Yields the moves that compute `term` in `slot`. It looks at the board before every move and goes on from
 * whatever part of the term is there, so it costs nothing if the term is whole, and mends what another rule or
 * a zombie has spoilt. Throws `SlotLost` if a slot that it needs is dead.
 */
export function* build(board: Board, slot: number, term: Term): Generator<Move, void> {
  const steps = compile(slot, term);
  for (let played = 0; played < steps.length; ) {
    if (board.me.vitality[slot] <= 0) throw new SlotLost(slot);
    // Once the term has touched a slot, the field cannot be foreseen, and only counting is left.
    const isUnforeseen = played > 0 && steps[played - 1].field === undefined;
    const done: number | undefined = isUnforeseen ? played : stepsDone(steps, board.me.fields[slot]);
    if (done === steps.length) return;
    if (done === undefined) {
      yield left("put", slot);
      continue;
    }
    const { move, needs } = steps[done];
    if (needs && !holds(board, needs.slot, needs.value)) yield* build(board, needs.slot, needs.term);
    else {
      played = done + 1;
      yield move;
    }
  }
}
