import type { Netlist } from "../connect/router.ts";
import { isOpen, type Pair, type Problem, type Rules } from "../problem/problem.ts";
import { cellAt, makeLattice } from "./lattice.ts";
import { type Flaw, screenTerminals } from "./terminals.ts";

export interface Prepared {
  /** The pairs whose terminals are sound. */
  netlist: Netlist;
  /** For each of those, its place in the problem. */
  sound: number[];
  flaws: Map<number, Flaw>;
  /** The pairs left out only for clashing with another. They count towards a bound. */
  clashes: number;
}

/** Checks a problem's terminals, and lays it out for the searches. */
export function prepare(problem: Problem, rules: Rules): Prepared {
  const flaws = screenTerminals(problem, rules.clearance);
  const sound = problem.pairs.map((_, pair) => pair).filter((pair) => !flaws.has(pair));
  const clashes = [...flaws.values()].filter(({ isItsOwn }) => !isItsOwn).length;
  return { netlist: toNetlist(problem, rules, sound, flaws), sound, flaws, clashes };
}

function toNetlist(problem: Problem, rules: Rules, sound: number[], flaws: Map<number, Flaw>): Netlist {
  const { kind, size, walls, pairs } = problem;
  const lattice = makeLattice(size, walls);
  const cellsOf = (end: (pair: Pair) => Pair["from"]): Int32Array =>
    Int32Array.from(sound, (pair) => cellAt(lattice, end(pairs[pair])));
  const from = cellsOf((pair) => pair.from);
  const to = cellsOf((pair) => pair.to);
  // The terminals of a cable that is left out stay free, for when it has been put right.
  const leftOut =
    rules.all || rules.clearance > 0
      ? [...flaws.keys()].flatMap((pair) => [pairs[pair].from, pairs[pair].to])
      : [];
  const spare = new Set(leftOut.filter((end) => isOpen(problem, end)).map((end) => cellAt(lattice, end)));
  for (const cells of [from, to]) for (const cell of cells) spare.delete(cell);
  const reserved = Int32Array.from(spare);
  const { clearance, bendCost } = rules;
  return { lattice, from, to, reserved, clearance, bendCost, paysParallel: kind === "numberlink" };
}
