import { type Budget, Random } from "@karakuri/runtime";
import { DeadEnd, type Meter } from "../meter.ts";
import { Workshop } from "../site.ts";
import { type Checked, LegSearch } from "./leg-search.ts";
import { cheapestRoute, type Leg } from "./routes.ts";

/** About how many of a `Meter`'s units one thread does in a second. */
export const WORK_PER_SECOND = 1.2e8;

/** What one thread found. */
export interface Findings {
  /** By leg. */
  plans: (Checked | undefined)[];
  converged: boolean;
}

export interface Improvement {
  leg: number;
  energy: number;
}

/** How long the first plans may take whatever the limit is, before the trace of last resort is used. */
const FIRST_PLAN_WORK = 30 * WORK_PER_SECOND;
/** A leg has converged after this many attempts in vain, for each second allowed. */
const STALE_PER_SECOND = 8;
const STALE_RANGE = [40, 4000];
/** A leg is given up after this many attempts if none has worked. */
const HOPELESS = 12;
/** The legs of a route that is dearer than the best get this share of their attention. */
const SIDE_ROUTE_SHARE = 0.1;
/** Time is kept back to join the plans and check the trace. */
const FINISHING_SECONDS_PER_CELL = 1e-7;
const WORK_BETWEEN_LOOKS = 500_000;

/** One thread's search. Each leg of the direct route has one thread that owes it a plan, however short the time. */
export function searchLegs(
  legs: readonly Leg[],
  budget: Budget,
  { thread, threads }: { thread: number; threads: number },
  notify: (improvement: Improvement) => void,
): Findings {
  const workshop = new Workshop(legs[0].whole.resolution);
  const random = new Random(budget.seed, thread);
  const searches = legs.map((leg) => new LegSearch(leg, workshop, random));
  const reserve = workshop.lattice.size * FINISHING_SECONDS_PER_CELL;
  const isOver = (): boolean => budget.exhausted || budget.remaining < reserve;
  const attempt = (leg: number, grace: number): void => {
    const search = searches[leg];
    if (search.step(meterFor(search, budget, isOver, grace)) && search.best)
      notify({ leg, energy: search.best.energy });
  };
  for (const [leg, search] of searches.entries()) {
    if (legs[leg].route !== 0 || leg % threads !== thread) continue;
    while (!search.best && search.attempts < HOPELESS && search.work < FIRST_PLAN_WORK && !budget.interrupted)
      attempt(leg, FIRST_PLAN_WORK);
  }
  const patience = Math.min(STALE_RANGE[1], Math.max(STALE_RANGE[0], STALE_PER_SECOND * budget.seconds));
  let leg = nextLeg(legs, searches, patience);
  for (; leg !== undefined && !isOver(); leg = nextLeg(legs, searches, patience)) attempt(leg, 0);
  return { plans: searches.map(({ best }) => best), converged: leg === undefined };
}

/** The leg that has had least work for its energy, or undefined once the best route has converged. */
function nextLeg(legs: readonly Leg[], searches: LegSearch[], patience: number): number | undefined {
  const favoured = cheapestRoute(legs, (leg) => searches[leg].best?.energy)?.legs ?? [...legs.keys()];
  const open = [...legs.keys()].filter(
    (leg) => searches[leg].stale < (searches[leg].best ? patience : HOPELESS),
  );
  if (!open.some((leg) => favoured.includes(leg) || searches[leg].attempts === 0)) return undefined;
  const greatest = Math.max(1, ...searches.map(({ best }) => best?.energy ?? 0));
  const attention = (leg: number): number => {
    const { work, best } = searches[leg];
    // A removal can yield energy, so its worth has a floor.
    const worth = Math.max(best?.energy ?? greatest, greatest * SIDE_ROUTE_SHARE);
    return work / (worth * (favoured.includes(leg) ? 1 : SIDE_ROUTE_SHARE));
  };
  return open.reduce((a, b) => (attention(b) < attention(a) ? b : a));
}

/** A meter that ends an attempt once the budget is spent, unless the leg has had less work than `grace` and no one has interrupted. */
function meterFor(search: LegSearch, budget: Budget, isOver: () => boolean, grace: number): Meter {
  let nextLook = search.work + WORK_BETWEEN_LOOKS;
  return {
    spend(work: number): void {
      budget.spend(work);
      search.work += work;
      if (search.work < nextLook) return;
      nextLook = search.work + WORK_BETWEEN_LOOKS;
      if (search.work >= (budget.interrupted ? 0 : grace) && isOver()) throw new DeadEnd("the time is up");
    },
  };
}
