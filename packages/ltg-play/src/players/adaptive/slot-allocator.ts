import { type Move, SLOT_COUNT } from "@karakuri/ltg";
import type { Board } from "../../board.ts";
import { build } from "../../terms/build.ts";
import { movesToNumber } from "../../terms/numbers.ts";
import { ALL_SLOTS, cheapest } from "../survey.ts";
import type { SweepSlots } from "../sweep.ts";

type Role = "scratch" | "zombie loop" | "gun" | "dec loop" | "revive loop" | "trigger";

/** A slot that dies again this soon after we set out to revive it is being watched. */
const WATCHED_TURNS = 30;
/** One loop of `dec` kills a slot with less. */
const FRAGILE_VITALITY = 200;
/** What a fragile or dead slot counts for, in moves of its address. */
const FRAGILE_COST = 4;
/** Slots that nothing has to address are taken from here up, away from those that opponents aim at. */
const FIRST_TRIGGER = 160;
const FIRST_MEDIC = 96;

/** Decides which of our slots does which job, and keeps those slots alive. */
export class SlotAllocator {
  private readonly roles = new Map<Role, number>();
  private readonly revivedAt: number[] = new Array(SLOT_COUNT).fill(-Infinity);

  /** The slot for a role. It keeps the role until the enemy is found to watch it. */
  slotFor(board: Board, role: Role): number {
    const slot = this.roles.get(role) ?? this.cheapestToAddress(board);
    this.roles.set(role, slot);
    return slot;
  }

  /** A slot in which to run a term once. */
  trigger(board: Board): number {
    return this.spareFrom(board, FIRST_TRIGGER) ?? this.slotFor(board, "trigger");
  }

  sweepSlots(board: Board, role: Role): SweepSlots {
    return {
      scratch: this.slotFor(board, "scratch"),
      loop: this.slotFor(board, role),
      trigger: this.trigger(board),
    };
  }

  hasCasualty({ me }: Board): boolean {
    for (const slot of this.roles.values()) if (me.vitality[slot] <= 0) return true;
    return false;
  }

  /** Revives the dead slots that have roles, which keep their fields, or gives up those that are watched. */
  *repair(board: Board): Generator<Move> {
    const { vitality } = board.me;
    for (const [role, slot] of this.roles) {
      if (vitality[slot] > 0) continue;
      if (this.isWatched(board, slot)) {
        this.roles.delete(role);
        continue;
      }
      const medic = this.spareFrom(board, FIRST_MEDIC) ?? vitality.findIndex((value) => value > 0);
      if (medic < 0) return;
      this.revivedAt[slot] = board.turn;
      yield* build(board, medic, ["revive", slot]);
    }
  }

  private isWatched({ turn }: Board, slot: number): boolean {
    return turn - this.revivedAt[slot] < WATCHED_TURNS;
  }

  private freeSlots(): number[] {
    const taken = new Set(this.roles.values());
    return ALL_SLOTS.filter((slot) => !taken.has(slot));
  }

  private cheapestToAddress(board: Board): number {
    return cheapest(
      this.freeSlots().filter((slot) => !this.isWatched(board, slot)),
      (slot) => movesToNumber(slot) + (board.me.vitality[slot] < FRAGILE_VITALITY ? FRAGILE_COST : 0),
    );
  }

  private spareFrom({ me }: Board, first: number): number | undefined {
    const spares = this.freeSlots().filter((slot) => me.vitality[slot] > 0);
    return spares.find((slot) => slot >= first) ?? spares.at(-1);
  }
}
