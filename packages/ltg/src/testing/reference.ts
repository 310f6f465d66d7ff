// The rules again, written for plainness and sharing nothing with the simulator: the tests compare the two.
import type { Move } from "../move.ts";

type Plain = number | { card: string; args: Plain[] };

interface Slot {
  field: Plain;
  vitality: number;
}

const ARITY: Record<string, number> = { S: 3, attack: 3, help: 3, K: 2, zombie: 2 };
const I: Plain = { card: "I", args: [] };
const ERROR = Symbol("error");

function demand(condition: boolean): asserts condition {
  if (!condition) throw ERROR;
}

function integer(value: Plain, max = 65535): number {
  demand(typeof value === "number" && value <= max);
  return value;
}

function add(slot: Slot, amount: number): void {
  if (slot.vitality > 0) slot.vitality = Math.min(65535, Math.max(0, slot.vitality + amount));
}

function run(f: Plain, x: Plain, me: Slot[], opp: Slot[], sign: number): Plain {
  let applications = 0;
  const mine = (i: Plain): Slot => me[integer(i, 255)];
  const facing = (i: Plain): Slot => opp[255 - integer(i, 255)];
  const pay = (i: Plain, n: Plain): number => {
    demand(integer(n) <= mine(i).vitality);
    mine(i).vitality -= integer(n);
    return integer(n);
  };
  const cards: Record<string, (...args: Plain[]) => Plain | undefined> = {
    I: (a) => a,
    succ: (n) => Math.min(integer(n) + 1, 65535),
    dbl: (n) => Math.min(integer(n) * 2, 65535),
    put: () => I,
    S: (g, h, a) => apply(apply(g, a), apply(h, a)),
    K: (a) => a,
    copy: (i) => opp[integer(i, 255)].field,
    inc: (i) => void add(mine(i), sign),
    dec: (i) => void add(facing(i), -sign),
    get(i) {
      demand(mine(i).vitality > 0);
      return mine(i).field;
    },
    attack(i, j, n) {
      const damage = Math.floor((pay(i, n) * 9) / 10);
      return void add(facing(j), -sign * damage);
    },
    help(i, j, n) {
      const gain = Math.floor((pay(i, n) * 11) / 10);
      return void add(mine(j), sign * gain);
    },
    revive: (i) => void Object.assign(mine(i), { vitality: Math.max(1, mine(i).vitality) }),
    zombie(i, field) {
      demand(facing(i).vitality <= 0);
      return void Object.assign(facing(i), { field, vitality: -1 });
    },
  };
  function apply(g: Plain, a: Plain): Plain {
    demand(++applications <= 1000 && typeof g !== "number");
    const args = [...g.args, a];
    return args.length < (ARITY[g.card] ?? 1) ? { card: g.card, args } : (cards[g.card](...args) ?? I);
  }
  try {
    return apply(f, x);
  } catch (error) {
    if (error !== ERROR) throw error;
    return I;
  }
}

function print(value: Plain): string {
  if (typeof value === "number") return value === 0 ? "zero" : String(value);
  return value.card + value.args.map((arg) => `(${print(arg)})`).join("");
}

/** Plays moves from the given vitalities, and returns every slot of both players as `vitality,field`. */
export function referenceState(vitalities: number[][], moves: Move[]): string[][] {
  const players = vitalities.map((side) => side.map((vitality): Slot => ({ field: I, vitality })));
  for (const [index, { side, card, slot }] of moves.entries()) {
    const [me, opp] = index % 2 === 0 ? players : players.toReversed();
    for (const own of me) {
      if (own.vitality !== -1) continue;
      run(own.field, I, me, opp, -1);
      Object.assign(own, { field: I, vitality: 0 });
    }
    const value: Plain = card === "zero" ? 0 : { card, args: [] };
    const [f, x] = side === "left" ? [value, me[slot].field] : [me[slot].field, value];
    me[slot].field = me[slot].vitality > 0 ? run(f, x, me, opp, 1) : I;
  }
  return players.map((slots) => slots.map(({ field, vitality }) => `${vitality},${print(field)}`));
}
