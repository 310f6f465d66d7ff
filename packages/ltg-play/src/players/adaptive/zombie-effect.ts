// A zombie that runs `help i i n` costs its owner's slot i about 2.1n. Ours does so for i = start, start + 1, …
// until it runs out of applications or meets a slot with less than n, the amount.
import { helpGain, SLOT_COUNT, type SlotsView } from "@karakuri/ltg";
import { ALL_SLOTS } from "../survey.ts";
import { worthOfSlot } from "../sweep.ts";

/** Slots that one zombie reaches, at 15 applications each. */
export const ZOMBIE_REACH = 66;

/** Powers of two are the quickest numbers to spell, and each kills every vitality up to the next. */
export const AMOUNTS: readonly number[] = Array.from({ length: 13 }, (_, i) => 8 << i);

/** Firing, and spelling a typical start. */
export const SHOT_MOVES = 14;

/** A wound counts for this much of the share of vitality that it takes. */
const WOUND_WORTH = 0.5;

/** Neighbouring slots that can all pay the amount, up to but not including `to`. */
export interface Stretch {
  from: number;
  to: number;
}

export function stretchesOf({ vitality }: SlotsView, amount: number): Stretch[] {
  const stretches: Stretch[] = [];
  for (let slot = 0; slot < SLOT_COUNT; slot++) {
    if (vitality[slot] < amount) continue;
    const last = stretches.at(-1);
    if (last?.to === slot) last.to++;
    else stretches.push({ from: slot, to: slot + 1 });
  }
  return stretches;
}

/** What a slot loses by helping itself in a zombie: the payment, and the gain turned round. */
export function zombieDamage(amount: number): number {
  return amount + helpGain(amount);
}

/** What a hit with this amount is worth, slot by slot. */
export function worthsOf(enemy: SlotsView, amount: number): number[] {
  const damage = zombieDamage(amount);
  return ALL_SLOTS.map((slot) => {
    const vitality = enemy.vitality[slot];
    if (vitality < amount) return 0;
    return worthOfSlot(enemy, slot) * (damage >= vitality ? 1 : (WOUND_WORTH * damage) / vitality);
  });
}
