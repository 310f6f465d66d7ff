import type { Random } from "@karakuri/runtime";
import { type Action, type Plan, regionOf, undo } from "../plan/plan.ts";
import type { Site } from "../site.ts";
import type { Airspace } from "./airspace.ts";
import { Fleet } from "./fleet.ts";
import { gather } from "./gather.ts";

/**
 * Completes the work planned for a fleet, whose bots were placed out of nowhere: they spread from the origin
 * before it, and gather there after it.
 *
 * @param floating The steps of the work after which something floats.
 */
export function finishPlan(fleet: Fleet, site: Site, floating: number[], random: Random): Plan {
  const end = gather(fleet, random);
  const { actions } = fleet;
  const { spreading, start } = planSpread(fleet, site, random);
  for (const action of spreading) actions.push(action);
  for (const action of actions) action.step -= start;
  return { actions, steps: end - start, floating: floating.map((step) => step - start) };
}

/**
 * Spreading is gathering played backwards, from where and when each bot first acts. Backwards, a cell is free
 * from the moment at which the work first uses it, so early bots can be at work while late ones still fly.
 */
function planSpread(fleet: Fleet, site: Site, random: Random): { spreading: Action[]; start: number } {
  const debuts = findDebuts(fleet);
  const horizon = Math.max(...debuts.map(({ step }) => step));
  const airspace = site.freshAirspace(fleet.meter);
  for (const action of fleet.actions)
    if (action.step < horizon) markUse(airspace, action, horizon - action.step);
  const backwards = new Fleet(airspace, fleet.router, fleet.meter);
  for (const { cell, step } of debuts) backwards.place(cell, horizon - step);
  const start = horizon - gather(backwards, random);
  return { spreading: backwards.actions.map((action) => undo(action, horizon)), start };
}

/** Where and when each bot is first needed. */
function findDebuts({ bots, actions }: Fleet): { cell: number; step: number }[] {
  return bots.map((bot) => {
    const first = actions.find((action) => action.bot === bot.label);
    return { cell: first?.from ?? bot.cell, step: first?.step ?? bot.free };
  });
}

function markUse({ lattice, freeFrom }: Airspace, action: Action, until: number): void {
  const mark = (cell: number): void => {
    freeFrom[cell] = Math.max(freeFrom[cell], until);
  };
  const { kind, from, via, to } = action;
  mark(from);
  if (kind === "merge") mark(to);
  if (kind === "move") lattice.forEachCell(regionOf(lattice, { ...action, to: from }), mark);
  // The second leg of a move is a box too. Of a team's actions, one is enough.
  if (kind === "move" || (kind === "void" && via <= to)) lattice.forEachCell(regionOf(lattice, action), mark);
}
