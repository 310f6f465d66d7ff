import type { Random } from "@karakuri/runtime";
import { UNMETERED } from "../meter.ts";
import { type Action, type Plan, reverse, type Timeline } from "../plan/plan.ts";
import type { Buffers } from "../site.ts";
import type { Lattice } from "../space/lattice.ts";
import { SOLID } from "./airspace.ts";
import { movesOver } from "./distance.ts";
import { type Bot, Fleet } from "./fleet.ts";
import { gather } from "./gather.ts";

/** A plan that empties the cube, up to where its bots would gather. */
interface Stub extends Timeline {
  /** By label: where each bot ends, and from when it is free. */
  ends: { cell: number; free: number }[];
}

/** Bots may leave for the other plan this many steps before the last of them is done. */
const HEAD_START = 16;
const IMPROVING_ROUNDS = 3;

/**
 * Joins a removal and a build without the trip to the origin between them. Seen from its far end, each is a plan
 * that leaves bots in an empty cube; those of the larger fleet gather onto the last cells of the smaller one.
 */
export function splice(buffers: Buffers, removal: Plan, build: Plan, random: Random): Timeline {
  const [first, second] = [stubOf(removal), stubOf(reverse(build))];
  if (first.ends.length >= second.ends.length) return handOver(buffers, first, second, random);
  return reverse(handOver(buffers, second, first, random));
}

function stubOf({ actions, gathering, floating }: Plan): Stub {
  const kept = actions.slice(0, actions.length - gathering);
  const ends: Stub["ends"] = [];
  for (const { kind, step, bot, from, to } of kept) {
    if (step >= (ends[bot]?.free ?? 0)) ends[bot] = { cell: kind === "move" ? to : from, free: step + 1 };
  }
  return { actions: kept, steps: Math.max(...ends.map(({ free }) => free)), floating, ends };
}

/** Plays one stub, flies its bots to where the other ends, and plays that backwards. */
function handOver(
  { lattice, airspace, router }: Buffers,
  larger: Stub,
  smaller: Stub,
  random: Random,
): Timeline {
  const earliest = Math.max(0, larger.steps - HEAD_START);
  lattice.fill(airspace.freeFrom.fill(SOLID), lattice.cube, earliest);
  for (const action of larger.actions) if (action.step >= earliest) airspace.block(action, action.step + 1);
  const fleet = new Fleet(airspace, router, UNMETERED);
  for (const { cell, free } of larger.ends) fleet.place(cell, Math.max(free, earliest));
  const homes = smaller.ends.map(({ cell }) => cell);
  const heirs = formGroups(lattice, fleet.bots, homes, random).map((group, i) =>
    gather(fleet, group, homes[i], random),
  );
  const steps = Math.max(larger.steps, ...heirs.map(({ free }) => free)) + smaller.steps;
  const inherit = (action: Action): Action => ({
    ...action,
    bot: heirs[action.bot].label,
    via: action.kind === "split" ? heirs[action.via].label : action.via,
  });
  const ending = reverse({ actions: smaller.actions.map(inherit), steps, floating: smaller.floating });
  return {
    actions: larger.actions.concat(fleet.actions, ending.actions),
    steps,
    floating: larger.floating.concat(ending.floating),
  };
}

/**
 * Gives each home at least one bot, so that all groups can be there early. A bot that stands on a home keeps it.
 * The others start out dealt at random, and then trade places while that helps.
 */
function formGroups(lattice: Lattice, bots: readonly Bot[], homes: number[], random: Random): Bot[][] {
  const groups = homes.map((home) => bots.filter(({ cell }) => cell === home));
  const loose = bots.filter(({ cell }) => !homes.includes(cell));
  random.shuffle(loose);
  const seats = loose.map((bot) => {
    const group = groups.reduce((a, b) => (b.length < a.length ? b : a));
    return { group, index: group.push(bot) - 1, home: homes[groups.indexOf(group)] };
  });
  const first = Math.min(...bots.map(({ free }) => free));
  const burden = (bot: Bot, home: number): number =>
    2 ** (bot.free - first + movesOver(...lattice.offset(bot.cell, home)));
  for (let round = 0; round < IMPROVING_ROUNDS; round++) {
    for (const a of seats) {
      for (const b of seats) {
        const [one, other] = [a.group[a.index], b.group[b.index]];
        if (burden(other, a.home) + burden(one, b.home) >= burden(one, a.home) + burden(other, b.home))
          continue;
        [a.group[a.index], b.group[b.index]] = [other, one];
      }
    }
  }
  return groups;
}
