import { LAST_SLOT, type Move, type SlotsView } from "@karakuri/ltg";
import type { Board } from "../../board.ts";
import { asLongAs } from "../../scheduler.ts";
import { build } from "../../terms/build.ts";
import { movesToNumber } from "../../terms/numbers.ts";
import { compose, delay, type Term, type Via, via } from "../../terms/term.ts";
import { ALL_SLOTS, cheapest } from "../survey.ts";
import { chooseAmount } from "./choose-amount.ts";
import { chooseStart } from "./choose-start.ts";
import type { SlotAllocator } from "./slot-allocator.ts";
import { ZOMBIE_REACH, zombieDamage } from "./zombie-effect.ts";

/** A slot that has only been revived will do as a host: the shot kills it again first. */
const MAX_HOST_VITALITY = 1;

interface Shot {
  amount: number;
  host: number;
  scratch: number;
  start: number;
}

export function hasHost({ enemy }: Board): boolean {
  return enemy.vitality.some((vitality) => vitality <= MAX_HOST_VITALITY);
}

/** The loop F(i) = `help i i amount`, then F(i + 1). It runs as the enemy, so it finds itself with `copy`. */
function loopTerm(amount: number, loop: number, scratch: number): Term {
  const hurt: Term = ["S", ["S", "help", "I"], via(scratch, ["K", amount])];
  return ["S", ["S", hurt, via(scratch, delay("copy", loop))], "succ"];
}

/** Given the number of one of our slots, plants a zombie that runs the loop on the number in that slot. */
function gunTerm(host: number, loop: number, scratch: number): Term {
  const plant = compose(["zombie", LAST_SLOT - host], via(scratch, ["S", delay("copy", loop)]));
  return compose(compose(plant, "K"), "get");
}

function killsAll({ vitality }: SlotsView, amount: number, start: number): boolean {
  const damage = zombieDamage(amount);
  const isHit = (slot: number): boolean => slot >= start && slot < start + ZOMBIE_REACH;
  return vitality.every((value, slot) => value <= 0 || (isHit(slot) && value >= amount && value <= damage));
}

/** Makes the enemy's slots destroy themselves, 66 at a time, from a zombie in one of its dead slots. */
export class ZombieGun {
  private readonly allocator: SlotAllocator;
  private amount: number | undefined;
  private host: number | undefined;

  constructor(allocator: SlotAllocator) {
    this.allocator = allocator;
  }

  /** One shot, with whatever building or mending it takes. */
  *shoot(board: Board): Generator<Move> {
    const amount = chooseAmount(board.enemy, this.amount);
    this.amount = amount;
    const scratch = this.allocator.slotFor(board, "scratch");
    const loop = this.allocator.slotFor(board, "zombie loop");
    yield* build(board, loop, loopTerm(amount, loop, scratch));
    const { fields } = board.me;
    const builtLoop = fields[loop];
    const host = this.chooseHost(board);
    const gun = via(this.allocator.slotFor(board, "gun"), gunTerm(host, loop, scratch));
    yield* build(board, gun.slot, gun.term);

    const start = chooseStart(board.enemy, amount, fields[scratch]);
    if (start === undefined) return;
    const { vitality } = board.enemy;
    const hostVitality = Math.min(vitality[host], MAX_HOST_VITALITY);
    const wouldWork = (): boolean =>
      fields[loop] === builtLoop && vitality[start] >= amount && vitality[host] <= hostVitality;
    yield* asLongAs(wouldWork, this.fire(board, gun, { amount, host, scratch, start }));
  }

  private *fire(board: Board, gun: Via, { amount, host, scratch, start }: Shot): Generator<Move> {
    const isHostAlive = board.enemy.vitality[host] > 0;
    // Firing uses up the gun, so every shot but the last fires a copy.
    const isLast = !isHostAlive && killsAll(board.enemy, amount, start);
    const slot = isLast ? gun.slot : this.allocator.trigger(board);
    const loaded = isLast ? gun.term : gun;
    const shot: Term = isHostAlive ? ["S", delay("dec", LAST_SLOT - host), loaded] : loaded;
    yield* build(board, scratch, start);
    yield* build(board, slot, [shot, scratch]);
  }

  /** Another host means another gun, so keep the one we have while it serves. */
  private chooseHost({ enemy }: Board): number {
    const serves = (slot: number): boolean => enemy.vitality[slot] <= MAX_HOST_VITALITY;
    if (this.host === undefined || !serves(this.host))
      this.host = cheapest(ALL_SLOTS.filter(serves), (slot) => movesToNumber(LAST_SLOT - slot));
    return this.host;
  }
}
