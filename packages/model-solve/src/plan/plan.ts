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
export interface Timeline {
  actions: Action[];
  steps: number;
  /** The steps after which some voxel is not grounded. */
  floating: number[];
}

/** A timeline that spreads the bots, takes a model apart and gathers them, or the reverse of one. */
export interface Plan extends Timeline {
  /** How many of the actions, last in the list, gather the bots. */
  gathering: number;
}

/** A step in High costs as much as this many in Low. */
const HIGH_COST = 10;

/** The energy, in Low steps, apart from what the commands themselves cost. */
export function costOf({ steps, floating }: Timeline): number {
  return steps + (HIGH_COST - 1) * floating.length;
}

const OPPOSITE = { move: "move", void: "fill", fill: "void", split: "merge", merge: "split" } as const;

/** The action that undoes another, where time runs back from `steps`. The rules allow one if they allow the other. */
export function undo(action: Action, steps: number): Action {
  const { kind, step, bot, from, via, to } = action;
  if (kind !== "move") return { kind: OPPOSITE[kind], step: steps - 1 - step, bot, from, via, to };
  return { kind, step: steps - 1 - step, bot, from: to, via: via === to ? from : via, to: from };
}

export function reverse<Kind extends Timeline>(timeline: Kind): Kind {
  const { actions, steps, floating } = timeline;
  return {
    ...timeline,
    actions: actions.map((action) => undo(action, steps)),
    floating: floating.map((step) => steps - 2 - step),
  };
}

export function groupByStep(actions: readonly Action[], steps: number): Action[][] {
  const groups = Array.from({ length: steps }, (): Action[] => []);
  for (const action of actions) groups[action.step].push(action);
  return groups;
}
