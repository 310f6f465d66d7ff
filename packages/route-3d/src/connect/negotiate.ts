import { type Budget, breathe } from "@karakuri/runtime";
import type { Paths } from "../grid/lattice.ts";
import { GAVE_UP, STEP } from "./path-search.ts";
import type { Router } from "./router.ts";

/** How a negotiation proceeds. */
interface Schedule {
  firstPenalty: number;
  penaltyGrowth: number;
  maxPenalty: number;
  /** What a contested cell's cost rises by in a round. */
  surcharge: number;
  /** It gives up after this many rounds with no fewer routes in conflict. */
  patience: number;
  /** Every so many rounds all routes move, so that those not in conflict can make way. */
  fullRoundEvery: number;
}

/** Rounds on a small grid are cheap, and routes come out shorter if they are pushed apart gently. */
const GENTLE: Schedule = {
  firstPenalty: 0.3,
  penaltyGrowth: 1.05,
  maxPenalty: 3,
  surcharge: Math.round(0.2 * STEP),
  patience: 2000,
  fullRoundEvery: 10,
};
const FIRM: Schedule = {
  firstPenalty: 4,
  penaltyGrowth: 1.5,
  maxPenalty: 100,
  surcharge: 4 * STEP,
  patience: 15,
  fullRoundEvery: Infinity,
};
/** In later rounds surcharges would make an exact search wide. */
const HEURISTIC_WEIGHT = 1.2;
const MAX_WIDENING = 3;
/** The first routes are found even when time is up, until this many seconds have passed. */
const ASSURED_SECONDS = 3;

export interface Negotiated {
  /** No two are in conflict. They are not laid. */
  paths: Paths;
  /** The pairs that have no route even with the grid to themselves. */
  shutIn: number[];
  /** Whether it ended for want of time. */
  isCutShort: boolean;
}

/**
 * Negotiated congestion (PathFinder: McMurchie and Ebeling, 1995). Routes may conflict, at a rising penalty,
 * and contested cells grow dearer until all but one route go elsewhere. If some conflicts never clear, the
 * routes with the most are left out.
 *
 * @param until The second on the budget's clock at which to give up.
 */
export async function negotiate(
  router: Router,
  budget: Budget,
  until: number,
  report: (best: string) => void,
): Promise<Negotiated> {
  const { space, netlist, isGuided } = router;
  const schedule = isGuided ? FIRM : GENTLE;
  const paths: Paths = Array.from(netlist.from, () => undefined);
  const { shutIn, isComplete } = await routeAll(router, budget, paths, schedule.firstPenalty);
  const pairs = netlist.from.map((_, pair) => pair).filter((pair) => paths[pair]);
  const isLate = (): boolean => budget.exhausted || budget.elapsed > until;

  let best = paths;
  let fewest = Infinity;
  let penalty = schedule.firstPenalty;
  for (let round = 1, bestRound = 0; round - bestRound <= schedule.patience; round++) {
    const conflicting = pairs.filter((pair) => chargeConflicts(router, paths[pair], schedule.surcharge));
    budget.spend(pairs.reduce((cells, pair) => cells + (paths[pair]?.length ?? 0), 0));
    if (conflicting.length < fewest) {
      [best, fewest, bestRound] = [[...paths], conflicting.length, round];
      report(`${pairs.length - fewest} of ${paths.length} routes`);
    }
    if (fewest === 0 || isLate()) break;
    penalty = Math.min(penalty * schedule.penaltyGrowth, schedule.maxPenalty);
    const isFullRound = round % schedule.fullRoundEvery === 0;
    const movers = isFullRound ? pairs : conflicting;
    router.random.shuffle(movers);
    for (const pair of movers) {
      const old = paths[pair];
      if (!old || isLate()) break;
      space.occupy(old, -1);
      const isDue = isFullRound || old.some((cell) => space.occupancy[cell] > 0);
      const request = { penalty, heuristicWeight: HEURISTIC_WEIGHT, widening: Math.min(round, MAX_WIDENING) };
      const found = isDue ? router.route(pair, request) : old;
      const path = found instanceof Int32Array ? found : old;
      paths[pair] = path;
      space.occupy(path, 1);
      await breathe();
    }
  }
  for (const path of paths) if (path) space.occupy(path, -1);
  router.search.history.fill(0);
  const isCutShort = !isComplete || (fewest > 0 && isLate());
  return { paths: fewest === 0 ? best : withoutConflicts(router, best), shutIn, isCutShort };
}

/** Gives each pair its first route, shortest first, and lays it. */
async function routeAll(
  router: Router,
  budget: Budget,
  paths: Paths,
  penalty: number,
): Promise<{ shutIn: number[]; isComplete: boolean }> {
  const leastCosts = paths.map((_, pair) => router.leastCost(pair));
  const order = paths.map((_, pair) => pair).sort((a, b) => leastCosts[a] - leastCosts[b]);
  const shutIn: number[] = [];
  for (const pair of order) {
    const assured = pair === order[0] || budget.elapsed < ASSURED_SECONDS;
    const path = assured || !budget.exhausted ? router.route(pair, { penalty, assured }) : GAVE_UP;
    if (path === GAVE_UP) return { shutIn, isComplete: false };
    paths[pair] = path;
    if (path) router.space.occupy(path, 1);
    else shutIn.push(pair);
    await breathe();
  }
  return { shutIn, isComplete: true };
}

/** The cells of a laid route that lie in the zone of another. */
function conflictsOf({ space }: Router, path: Int32Array): Int32Array {
  space.occupy(path, -1);
  const conflicts = path.filter((cell) => space.occupancy[cell] > 0);
  space.occupy(path, 1);
  return conflicts;
}

function chargeConflicts(router: Router, path: Int32Array | undefined, surcharge: number): boolean {
  const conflicts = path ? conflictsOf(router, path) : [];
  for (const cell of conflicts) router.addHistory(cell, surcharge);
  return conflicts.length > 0;
}

/** Keeps routes, those with the fewest conflicts first, as long as they clear the ones already kept. */
function withoutConflicts(router: Router, conflicting: Paths): Paths {
  const { space } = router;
  const routes = conflicting.flatMap((path, pair) => (path ? [{ pair, path, conflicts: 0 }] : []));
  for (const { path } of routes) space.occupy(path, 1);
  for (const route of routes) route.conflicts = conflictsOf(router, route.path).length;
  for (const { path } of routes) space.occupy(path, -1);

  const kept: Paths = conflicting.map(() => undefined);
  for (const { pair, path } of routes.sort((a, b) => a.conflicts - b.conflicts)) {
    if (path.some((cell) => space.occupancy[cell] > 0)) continue;
    space.occupy(path, 1);
    kept[pair] = path;
  }
  for (const path of kept) if (path) space.occupy(path, -1);
  return kept;
}
