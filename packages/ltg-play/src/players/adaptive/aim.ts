// A zombie that runs `help i i n` costs its owner's slot i about 2.1n. Ours does so for i = start, start + 1, …
// until it runs out of applications or meets a slot with less than n. This file chooses n and the start.
import { helpGain, SLOT_COUNT, type SlotsView, type Value } from "@karakuri/ltg";
import { movesBetween } from "../../terms/numbers.ts";
import { ALL_SLOTS, cheapest, rangeSums } from "../survey.ts";
import { worthOfSlot } from "../sweep.ts";

/** Slots that one zombie reaches, at 15 applications each. */
export const ZOMBIE_REACH = 66;

/** Powers of two are the quickest numbers to spell, and each kills every vitality up to the next. */
export const AMOUNTS: readonly number[] = Array.from({ length: 13 }, (_, i) => 8 << i);

const FIRE_MOVES = 5;
/** Firing, and spelling a typical start. */
const SHOT_MOVES = 14;
/** Rebuilding the loop for another amount. */
const RELOAD_MOVES = 42;
/** A wound counts for this much of the share of vitality that it takes. */
const WOUND_WORTH = 0.5;
/** Moves worth spending to kill an idle slot one move sooner. The cube of a slot's worth scales it. */
const URGENCY = 0.0001;
const SHOTS_AHEAD = 4;
const BEAM_WIDTH = 24;

/** Neighbouring slots that can all pay the amount, up to but not including `to`. */
interface Stretch {
  from: number;
  to: number;
}

function stretchesOf({ vitality }: SlotsView, amount: number): Stretch[] {
  const stretches: Stretch[] = [];
  for (let slot = 0; slot < SLOT_COUNT; slot++) {
    if (vitality[slot] < amount) continue;
    const last = stretches.at(-1);
    if (last?.to === slot) last.to++;
    else stretches.push({ from: slot, to: slot + 1 });
  }
  return stretches;
}

function worthsOf(enemy: SlotsView, amount: number): number[] {
  const damage = amount + helpGain(amount);
  return ALL_SLOTS.map((slot) => {
    const vitality = enemy.vitality[slot];
    if (vitality < amount) return 0;
    return worthOfSlot(enemy, slot) * (damage >= vitality ? 1 : (WOUND_WORTH * damage) / vitality);
  });
}

/** The most worth a move that a few shots with this amount can give, after `setupMoves`. */
function yieldOf(enemy: SlotsView, amount: number, setupMoves: number): number {
  const worthOf = rangeSums(worthsOf(enemy, amount));
  const shots: number[] = [];
  for (const { from, to } of stretchesOf(enemy, amount)) {
    for (let start = from; start < to; start += ZOMBIE_REACH)
      shots.push(worthOf(start, Math.min(start + ZOMBIE_REACH, to)));
  }
  const totalOf = rangeSums(shots.sort((a, b) => b - a));
  return Math.max(0, ...shots.map((_, i) => totalOf(0, i + 1) / (setupMoves + (i + 1) * SHOT_MOVES)));
}

/** The amount that does most harm for its moves. `loaded` is the one in the loop now. */
export function chooseAmount(enemy: SlotsView, loaded: number | undefined): number {
  return cheapest(AMOUNTS, (amount) => -yieldOf(enemy, amount, amount === loaded ? 0 : RELOAD_MOVES));
}

/** A series of shots, as the search has it so far. */
interface Volley {
  starts: number[];
  standing: Stretch[];
  /** The sum of the urgency of the standing slots. */
  urgency: number;
  /** Moves so far, each dearer by the urgency that stood during it. */
  cost: number;
  /** The cost, with a guess at the rest. */
  estimate: number;
}

function shotsToClear(stretches: Stretch[]): number {
  return stretches.reduce((shots, { from, to }) => shots + Math.ceil((to - from) / ZOMBIE_REACH), 0);
}

/** Every way to add a shot. */
function* extend(
  volley: Volley,
  scratch: Value,
  urgencyOf: (from: number, to: number) => number,
): Generator<Volley> {
  for (const stretch of volley.standing) {
    const others = volley.standing.filter((other) => other !== stretch);
    for (let start = stretch.from; start < stretch.to; start++) {
      const end = Math.min(start + ZOMBIE_REACH, stretch.to);
      const sides = [
        { from: stretch.from, to: start },
        { from: end, to: stretch.to },
      ];
      const standing = others.concat(sides.filter(({ from, to }) => from < to));
      const moves = movesBetween(volley.starts.at(-1) ?? scratch, start) + FIRE_MOVES;
      const cost = volley.cost + moves * (1 + volley.urgency);
      const urgency = volley.urgency - urgencyOf(start, end);
      const estimate = cost + shotsToClear(standing) * SHOT_MOVES * (1 + urgency / 2);
      yield { starts: [...volley.starts, start], standing, urgency, cost, estimate };
    }
  }
}

/**
 * The starts of the next few shots, by beam search: slots in use first, and then all in fewest moves. Their order
 * matters, since each start is spelt over the one before, beginning with `scratch`. Empty if nothing can be hit.
 */
export function chooseStarts(enemy: SlotsView, amount: number, scratch: Value): number[] {
  const urgencyOf = rangeSums(worthsOf(enemy, amount).map((worth) => URGENCY * worth ** 3));
  const standing = stretchesOf(enemy, amount);
  let beam: Volley[] = [{ starts: [], standing, urgency: urgencyOf(0, SLOT_COUNT), cost: 0, estimate: 0 }];
  for (let shot = 0; shot < SHOTS_AHEAD && beam[0].standing.length > 0; shot++) {
    beam = beam
      .flatMap((volley) => [...extend(volley, scratch, urgencyOf)])
      .sort((a, b) => a.estimate - b.estimate)
      .slice(0, BEAM_WIDTH);
  }
  return beam[0].starts;
}
