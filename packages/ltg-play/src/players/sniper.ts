import { IDLE_MOVE, LAST_SLOT, type Move, right, type SlotsView } from "@karakuri/ltg";
import type { Board } from "../board.ts";
import type { Rule } from "../scheduler.ts";
import { build } from "../terms/build.ts";
import { compose, type Term, type Via, via } from "../terms/term.ts";
import { ALL_SLOTS, cheapest } from "./survey.ts";
import { aimDec, sweep } from "./sweep.ts";

const SLOTS = { scratch: 0, trigger: 1, loop: 2, rifle: 254 };
/** 255 doubled five times, so it grows out of the target's number. Two of these kill a fresh slot. */
const OPENING_AMOUNT = 8160;
const LAST_REVIVED_SLOT = 128;
const FEEBLE_VITALITY = 2;
const CHARGED_VITALITY = 55000;
const DONATION = 9999;
/** Does 10000 damage. */
const FULL_ATTACK = 11112;

function large(term: Term): Via {
  return via(SLOTS.scratch, term);
}

function strongestAfterFirst({ vitality }: SlotsView): number {
  return cheapest(ALL_SLOTS.slice(1), (slot) => -vitality[slot]);
}

/** Applied to `get`, the rifle runs `dec 255` and comes back whole. */
function* open(board: Board): Generator<Move> {
  yield* build(board, SLOTS.rifle, ["S", ["S", compose("dec", "succ")], large(["K", SLOTS.rifle])]);
  for (const payer of [0, 1])
    yield* build(board, SLOTS.trigger, ["attack", payer, large(LAST_SLOT), large(OPENING_AMOUNT)]);
}

function* reviveEvenSlot(board: Board): Generator<Move> {
  const { vitality } = board.me;
  const patient = ALL_SLOTS.find(
    (slot) => slot % 2 === 0 && slot <= LAST_REVIVED_SLOT && vitality[slot] <= 0,
  );
  const medic = vitality.findLastIndex((value) => value > 0);
  if (patient === undefined || medic < 0) yield IDLE_MOVE;
  else yield* build(board, medic, ["revive", patient]);
}

function charge(board: Board): Iterable<Move> {
  const { vitality } = board.me;
  const donor = strongestAfterFirst(board.me);
  const [payer, amount] = vitality[donor] > DONATION ? [donor, DONATION] : [0, Math.max(0, vitality[0] - 1)];
  return build(board, SLOTS.trigger, ["help", payer, 0, large(amount)]);
}

function attackStrongest(board: Board): Iterable<Move> {
  const target = strongestAfterFirst(board.enemy);
  const amount = Math.min(FULL_ATTACK, Math.ceil((Math.max(0, board.enemy.vitality[target]) * 10) / 9));
  return build(board, SLOTS.trigger, ["attack", 0, large(LAST_SLOT - target), large(amount)]);
}

/**
 * The six rules of MamisanKawaii, a player from the 2011 contest (github.com/tanakh/ICFP2011). Most players need
 * their slot 0, and a revived slot has vitality 1: so kill it once, and then shoot it whenever it stirs.
 */
export function sniper(): Rule[] {
  let hasOpened = false;
  let isMoppingUp = false;
  return [
    {
      name: "open",
      when: () => !hasOpened,
      *play(board: Board): Generator<Move> {
        yield* open(board);
        hasOpened = true;
      },
    },
    // Reached only if the opening has lost a slot, and is switched off.
    { name: "revive", when: () => !hasOpened, play: reviveEvenSlot },
    { name: "snipe", when: ({ enemy }) => enemy.vitality[0] > 0, play: () => [right(SLOTS.rifle, "get")] },
    {
      name: "mop up",
      when({ enemy }: Board): boolean {
        isMoppingUp ||= enemy.vitality.every((vitality) => vitality <= FEEBLE_VITALITY);
        return isMoppingUp;
      },
      play: (board) => sweep(board, aimDec(board), SLOTS),
    },
    { name: "charge", when: ({ me }) => me.vitality[0] < CHARGED_VITALITY, play: charge },
    { name: "attack", play: attackStrongest },
  ];
}
