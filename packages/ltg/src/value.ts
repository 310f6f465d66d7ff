export const MAX_INTEGER = 65535;

/** A function card, with the number of arguments that it holds. Taking one more leads to the next member. */
export enum Op {
  I,
  Succ,
  Dbl,
  Put,
  K,
  K1,
  S,
  S1,
  S2,
  Get,
  Copy,
  Inc,
  Dec,
  Revive,
  Zombie,
  Zombie1,
  Attack,
  Attack1,
  Attack2,
  Help,
  Help1,
  Help2,
}

/** A card with the arguments it has so far. Those still to come are 0, so that all closures have one shape. */
export interface Closure {
  readonly op: Op;
  readonly first: Value;
  readonly second: Value;
}

/** Values never change, and share their parts: a few moves can make one that is too large to walk. */
export type Value = number | Closure;

export function closure(op: Op, first: Value = 0, second: Value = 0): Closure {
  return { op, first, second };
}

export const IDENTITY: Closure = closure(Op.I);

export const CARDS = {
  I: IDENTITY,
  zero: 0,
  succ: closure(Op.Succ),
  dbl: closure(Op.Dbl),
  get: closure(Op.Get),
  put: closure(Op.Put),
  S: closure(Op.S),
  K: closure(Op.K),
  inc: closure(Op.Inc),
  dec: closure(Op.Dec),
  attack: closure(Op.Attack),
  help: closure(Op.Help),
  copy: closure(Op.Copy),
  revive: closure(Op.Revive),
  zombie: closure(Op.Zombie),
} as const;

export type Card = keyof typeof CARDS;

export const CARD_NAMES = Object.keys(CARDS) as readonly Card[];

export function isIdentity(value: Value): boolean {
  return typeof value !== "number" && value.op === Op.I;
}

const MAX_COMPARED_PARTS = 100_000;

/** Whether two values are alike. Two that share nothing and are too large to compare count as different. */
export function sameValue(a: Value, b: Value): boolean {
  const pending = [a, b];
  for (let parts = 0; pending.length > 0; parts++) {
    const x = pending.pop() as Value;
    const y = pending.pop() as Value;
    if (x === y) continue;
    if (typeof x === "number" || typeof y === "number" || x.op !== y.op) return false;
    if (parts > MAX_COMPARED_PARTS) return false;
    pending.push(x.first, y.first, x.second, y.second);
  }
  return true;
}
