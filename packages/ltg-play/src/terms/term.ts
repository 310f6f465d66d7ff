import type { Card } from "@karakuri/ltg";

/** A part of a term that is built in another slot, and fetched from there with `get`. */
export interface Via {
  readonly slot: number;
  readonly term: Term;
}

/** A number, a card, or a call: `["help", 0, 1, 8192]` is help(0)(1)(8192). */
export type Term = number | Card | Via | readonly [Term, ...Term[]];

/**
 * Builds `term` in `slot` and fetches it, or just fetches it if it is there. Spelling out a large argument takes
 * three moves a card; this takes one a card, and four to fetch from slot 0. The term must not touch a slot.
 */
export function via(slot: number, term: Term): Via {
  return { slot, term };
}

/** The function x ↦ f(g(x)). */
export function compose(f: Term, g: Term): Term {
  return ["S", ["K", f], g];
}

/** Computes f(x) only when it is given an argument, which it ignores. */
export function delay(f: Term, x: Term): Term {
  return compose(f, ["K", x]);
}
