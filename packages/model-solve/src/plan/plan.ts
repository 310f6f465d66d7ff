import type { Box } from "@karakuri/voxel";
import { spanning } from "../space/box.ts";
import type { Lattice } from "../space/lattice.ts";

/**
 * One thing that a bot does, from the cell `from`:
 *
 * - `move`: fly to `to`, turning at `via` (which is `to` for a straight move);
 * - `void`, `fill`: act on the box from the corner `via` to the corner `to`;
 * - `split`, `merge`: put the bot numbered `via` at `to`, or take it in from there.
 */
export interface Action {
  kind: "move" | "void" | "fill" | "split" | "merge";
  step: number;
  bot: number;
  from: number;
  via: number;
  to: number;
}

/**
 * What the bots do, in no order, from one bot at the origin to one bot at the origin. Bots wait whenever they
 * have no action. Their numbers are only labels: ids and seeds are settled when the plan becomes a trace.
 */
export interface Plan {
  actions: Action[];
  steps: number;
  /** The steps after which some voxel is not grounded. */
  floating: number[];
}

const OPPOSITE = { move: "move", void: "fill", fill: "void", split: "merge", merge: "split" } as const;

/** The action that undoes another, where time runs back from `steps`. The rules allow one if they allow the other. */
export function undo(action: Action, steps: number): Action {
  const { kind, step, bot, from, via, to } = action;
  if (kind !== "move") return { kind: OPPOSITE[kind], step: steps - 1 - step, bot, from, via, to };
  return { kind, step: steps - 1 - step, bot, from: to, via: via === to ? from : via, to: from };
}

export function reverse({ actions, steps, floating }: Plan): Plan {
  return {
    actions: actions.map((action) => undo(action, steps)),
    steps,
    floating: floating.map((step) => steps - 2 - step),
  };
}

/** The box of a `void` or `fill`. */
export function regionOf(lattice: Lattice, { via, to }: Action): Box {
  return spanning(lattice.point(via), lattice.point(to));
}

export function groupByStep(actions: readonly Action[], steps: number): Action[][] {
  const groups = Array.from({ length: steps }, (): Action[] => []);
  for (const action of actions) groups[action.step].push(action);
  return groups;
}
