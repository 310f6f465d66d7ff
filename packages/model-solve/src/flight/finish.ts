import type { Random } from "@karakuri/runtime";
import { type Action, type Plan, undo } from "../plan/plan.ts";
import type { Site } from "../site.ts";
import { Fleet } from "./fleet.ts";
import { gather } from "./gather.ts";

/**
 * Completes the work planned for a fleet, whose bots were placed out of nowhere: they spread from the origin
 * before it, and gather there after it.
 *
 * @param floating The steps of the work after which something floats.
 */
export function finishPlan(fleet: Fleet, site: Site, floating: number[], random: Random): Plan {
  const worked = fleet.actions.length;
  const end = gather(fleet, fleet.bots, site.lattice.origin, random).free;
  const { spreading, start } = planSpread(fleet, site, random);
  const actions = spreading.concat(fleet.actions);
  for (const action of actions) action.step -= start;
  return {
    actions,
    gathering: fleet.actions.length - worked,
    steps: end - start,
    floating: floating.map((step) => step - start),
  };
}

/**
 * Spreading is gathering played backwards, from where and when each bot first acts. Backwards, a cell is free
 * from the moment at which the work first uses it, so early bots can be at work while late ones still fly.
 */
function planSpread(fleet: Fleet, site: Site, random: Random): { spreading: Action[]; start: number } {
  const debuts = fleet.bots.map((bot) => {
    const first = fleet.actions.find((action) => action.bot === bot.label);
    return { cell: first?.from ?? bot.cell, step: first?.step ?? bot.free };
  });
  const horizon = Math.max(...debuts.map(({ step }) => step));
  const airspace = site.freshAirspace(fleet.meter);
  for (const action of fleet.actions)
    if (action.step < horizon) airspace.block(action, horizon - action.step);
  const backwards = new Fleet(airspace, fleet.router, fleet.meter);
  for (const { cell, step } of debuts) backwards.place(cell, horizon - step);
  const start = horizon - gather(backwards, backwards.bots, site.lattice.origin, random).free;
  return { spreading: backwards.actions.map((action) => undo(action, horizon)), start };
}
