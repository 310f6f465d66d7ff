import {
  CARDS,
  type Card,
  IDENTITY,
  left,
  MAX_INTEGER,
  type Move,
  reduce,
  right,
  type Value,
} from "@karakuri/ltg";
import { numberBefore } from "./numbers.ts";
import type { Term, Via } from "./term.ts";

/** One move of a compiled term. */
export interface Step {
  move: Move;
  /** The field after the move. It is unknown from the first move that touches a slot, other than for a `via`. */
  field: Value | undefined;
  /** What another slot must hold when the move is made. */
  needs?: Via & { value: Value };
}

/** A term seen as a card, a `via`, or one function with one argument. */
type Shape = Card | Via | { f: Term; x: Term };

function shapeOfNumber(n: number): Shape {
  if (!Number.isInteger(n) || n < 0 || n > MAX_INTEGER)
    throw new RangeError(`a term holds the number ${n}; expected a whole number from 0 to ${MAX_INTEGER}`);
  return n === 0 ? "zero" : { f: n % 2 === 1 ? "succ" : "dbl", x: numberBefore(n) };
}

function shapeOf(term: Term): Shape {
  if (typeof term === "number") return shapeOfNumber(term);
  if (typeof term === "string") {
    if (Object.hasOwn(CARDS, term)) return term;
    throw new RangeError(`a term holds "${term}", which is not a card`);
  }
  if ("slot" in term) return term;
  const [head, ...args] = term;
  return args.length === 0 ? shapeOf(head) : { f: [head, ...args.slice(0, -1)], x: args[args.length - 1] };
}

function reduceKnown(f: Value | undefined, x: Value | undefined): Value | undefined {
  return f === undefined || x === undefined ? undefined : reduce(f, x);
}

/** What a term comes to, or undefined if it touches a slot or fails. */
function evaluate(term: Term): Value | undefined {
  const shape = shapeOf(term);
  if (typeof shape === "string") return CARDS[shape];
  return "slot" in shape ? evaluate(shape.term) : reduceKnown(evaluate(shape.f), evaluate(shape.x));
}

function goesVia(term: Term, slot: number): boolean {
  if (typeof term !== "object") return false;
  return "slot" in term
    ? term.slot === slot || goesVia(term.term, slot)
    : term.some((part) => goesVia(part, slot));
}

class Compiler {
  readonly steps: Step[] = [];
  private readonly slot: number;

  constructor(slot: number) {
    this.slot = slot;
  }

  /** Turns a clear slot into `term`. */
  start(term: Term): void {
    const shape = shapeOf(term);
    if (typeof shape === "string") this.applyToCard(shape);
    else if ("slot" in shape) {
      this.start(["get", shape.slot]);
      this.markFetch(shape, IDENTITY);
    } else {
      const f = shapeOf(shape.f);
      if (typeof f === "string") {
        this.start(shape.x);
        this.applyCard(f);
      } else {
        this.start(shape.f);
        this.applyTo(shape.x);
      }
    }
  }

  /** Turns the field F into F(term). A move takes only a card, so F(f(x)) goes by way of S(K(F))(f)(x). */
  private applyTo(term: Term): void {
    const shape = shapeOf(term);
    if (typeof shape === "string") this.applyToCard(shape);
    else if ("slot" in shape) {
      const receiver = this.field;
      this.applyTo(["get", shape.slot]);
      this.markFetch(shape, receiver);
    } else {
      this.applyCard("K");
      this.applyCard("S");
      this.applyTo(shape.f);
      this.applyTo(shape.x);
    }
  }

  /** The latest move is the one that runs `get`, and hands what it finds to `receiver`. */
  private markFetch(via: Via, receiver: Value | undefined): void {
    const value = evaluate(via.term);
    if (value === undefined) throw new RangeError("the term of a via fails or touches a slot");
    if (goesVia(via, this.slot)) throw new RangeError(`a term for slot ${this.slot} goes via the same slot`);
    const step = this.steps[this.steps.length - 1];
    step.needs = { ...via, value };
    step.field = reduceKnown(receiver, value);
  }

  private applyCard(card: Card): void {
    this.steps.push({ move: left(card, this.slot), field: reduceKnown(CARDS[card], this.field) });
  }

  private applyToCard(card: Card): void {
    this.steps.push({ move: right(this.slot, card), field: reduceKnown(this.field, CARDS[card]) });
  }

  private get field(): Value | undefined {
    return this.steps.length === 0 ? IDENTITY : this.steps[this.steps.length - 1].field;
  }
}

/** The moves that compute `term` in a clear slot, each with the field that it leaves. */
export function compile(slot: number, term: Term): Step[] {
  const compiler = new Compiler(slot);
  compiler.start(term);
  return compiler.steps;
}
