import { IDENTITY, type Value } from "./value.ts";

export const SLOT_COUNT = 256;
export const LAST_SLOT = SLOT_COUNT - 1;
export const START_VITALITY = 10000;
const MAX_VITALITY = 65535;
export const ZOMBIE_VITALITY = -1;

/** One player's slots, to look at. */
export interface SlotsView {
  readonly fields: readonly Value[];
  /** Above 0 a slot is alive; -1 is a zombie. */
  readonly vitality: Readonly<Int32Array>;
  readonly alive: number;
}

/** One player's slots. Vitalities change through the methods, which keep the count of the living. */
export class Slots implements SlotsView {
  readonly fields: Value[] = new Array(SLOT_COUNT).fill(IDENTITY);
  readonly vitality: Int32Array = new Int32Array(SLOT_COUNT).fill(START_VITALITY);
  alive: number = SLOT_COUNT;
  /** Saves looking through every slot on every turn. */
  mayHoldZombies = false;

  /** Raises or lowers a live slot, within bounds. A dead one stays as it is. */
  change(slot: number, amount: number): void {
    const before = this.vitality[slot];
    if (before > 0) this.set(slot, Math.max(0, Math.min(before + amount, MAX_VITALITY)));
  }

  set(slot: number, vitality: number): void {
    if (this.vitality[slot] > 0) this.alive--;
    if (vitality > 0) this.alive++;
    if (vitality === ZOMBIE_VITALITY) this.mayHoldZombies = true;
    this.vitality[slot] = vitality;
  }
}
