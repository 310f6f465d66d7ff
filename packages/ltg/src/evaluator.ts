import { LAST_SLOT, type Slots, ZOMBIE_VITALITY } from "./slots.ts";
import { type Closure, closure, IDENTITY, MAX_INTEGER, Op, type Value } from "./value.ts";

const MAX_APPLICATIONS = 1000;

/** What `attack` takes from its target for a payment of `amount`. */
export function attackDamage(amount: number): number {
  return Math.floor((9 * amount) / 10);
}

/** What `help` gives to its target for a payment of `amount`, or in a zombie takes from it. */
export function helpGain(amount: number): number {
  return Math.floor((11 * amount) / 10);
}

function isSlot(value: Value): value is number {
  return typeof value === "number" && value <= LAST_SLOT;
}

/**
 * Applies values to values, with the cards that touch no slot. An error is `undefined`: most moves of a looping
 * player end in one, and throwing through hundreds of calls would cost more than the move.
 */
class Evaluator {
  private applicationsLeft = 0;

  /** Computes `f(x)` with a fresh count of applications. */
  run(f: Value, x: Value): Value | undefined {
    this.applicationsLeft = MAX_APPLICATIONS;
    return this.apply(f, x);
  }

  /** Gives the last argument to a card that reads or changes a slot. */
  protected act(_f: Closure, _x: Value): Value | undefined {
    return undefined;
  }

  private apply(f: Value, x: Value): Value | undefined {
    // Each round is one application; only the last of the three in `S` comes round again.
    while (--this.applicationsLeft >= 0 && typeof f !== "number") {
      if (f.op !== Op.S2) return this.applySimple(f, x);
      const h = this.applyPart(f.first, x);
      if (h === undefined) break;
      const y = this.applyPart(f.second, x);
      if (y === undefined) break;
      f = h;
      x = y;
    }
    return undefined;
  }

  /** Half of the parts of a typical `S` are `K(c)`, which needs no call. */
  private applyPart(f: Value, x: Value): Value | undefined {
    if (typeof f === "number" || f.op !== Op.K1) return this.apply(f, x);
    return --this.applicationsLeft >= 0 ? f.first : undefined;
  }

  private applySimple(f: Closure, x: Value): Value | undefined {
    switch (f.op) {
      case Op.I:
        return x;
      case Op.Succ:
        return typeof x === "number" ? Math.min(x + 1, MAX_INTEGER) : undefined;
      case Op.Dbl:
        return typeof x === "number" ? Math.min(2 * x, MAX_INTEGER) : undefined;
      case Op.Put:
        return IDENTITY;
      case Op.K1:
        return f.first;
      case Op.K:
      case Op.S:
      case Op.Zombie:
      case Op.Attack:
      case Op.Help:
        return closure(f.op + 1, x);
      case Op.S1:
      case Op.Attack1:
      case Op.Help1:
        return closure(f.op + 1, f.first, x);
      default:
        return this.act(f, x);
    }
  }
}

/** Evaluates with all the cards, for one player. */
export class PlayerEvaluator extends Evaluator {
  /** -1 while a zombie runs, which turns four effects round. */
  sign: 1 | -1 = 1;
  private readonly own: Slots;
  private readonly enemy: Slots;

  constructor(own: Slots, enemy: Slots) {
    super();
    this.own = own;
    this.enemy = enemy;
  }

  protected override act(f: Closure, x: Value): Value | undefined {
    switch (f.op) {
      case Op.Zombie1:
        return this.plant(f.first, x);
      case Op.Attack2:
      case Op.Help2:
        return this.transfer(f, x);
      default:
        return isSlot(x) ? this.actOnSlot(f.op, x) : undefined;
    }
  }

  private actOnSlot(op: Op, slot: number): Value | undefined {
    const { own, enemy } = this;
    if (op === Op.Get) return own.vitality[slot] > 0 ? own.fields[slot] : undefined;
    if (op === Op.Copy) return enemy.fields[slot];
    if (op === Op.Inc) own.change(slot, this.sign);
    else if (op === Op.Dec) enemy.change(LAST_SLOT - slot, -this.sign);
    else if (own.vitality[slot] <= 0) own.set(slot, 1);
    return IDENTITY;
  }

  /** `attack` and `help`. The payment stays even if the target then proves bad. */
  private transfer({ op, first: payer, second: target }: Closure, amount: Value): Value | undefined {
    const { own, enemy, sign } = this;
    if (!isSlot(payer) || typeof amount !== "number" || amount > own.vitality[payer]) return undefined;
    own.set(payer, own.vitality[payer] - amount);
    if (!isSlot(target)) return undefined;
    if (op === Op.Help2) own.change(target, sign * helpGain(amount));
    else enemy.change(LAST_SLOT - target, -sign * attackDamage(amount));
    return IDENTITY;
  }

  private plant(target: Value, field: Value): Value | undefined {
    const { enemy } = this;
    if (!isSlot(target) || enemy.vitality[LAST_SLOT - target] > 0) return undefined;
    enemy.fields[LAST_SLOT - target] = field;
    enemy.set(LAST_SLOT - target, ZOMBIE_VITALITY);
    return IDENTITY;
  }
}

/** Computes `f(x)` away from any game. It is undefined after an error, or if it would read or change a slot. */
export function reduce(f: Value, x: Value): Value | undefined {
  return new Evaluator().run(f, x);
}
