import { type Budget, Random } from "@karakuri/runtime";
import { DeadEnd, type Meter } from "../meter.ts";
import { Buffers } from "../site.ts";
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

/** How long a leg's first plan may take, whatever the limit is, before the trace of last resort is used. */
const FIRST_PLAN_SECONDS = 30;
const FIRST_PLAN_WORK = FIRST_PLAN_SECONDS * WORK_PER_SECOND;
/** About how fast boxes are planned, and how many fit in memory. */
const BOXES_PER_SECOND = 5000;
const MOST_BOXES = 750_000;
/** A leg is given up after this many attempts if none has worked. */
const HOPELESS = 12;
/** A leg has converged after `most` attempts in vain, or after `least` that took this share of the budget. */
const STALE = { least: 20, most: 500, share: 0.12 };
/** In a smaller cube there are fewer plans to find, so `most` and `share` shrink with the volume. */
const FULL_PATIENCE_RESOLUTION = 20;
/** The legs of a route that is dearer than the best get this share of their attention. */
const SIDE_ROUTE_SHARE = 0.1;
/** No leg is worth less than this share of the dearest; a removal's energy can even be negative. */
const LEAST_WORTH = 0.1;
/** Time is kept back to join the plans and check the trace. */
const FINISHING_SECONDS_PER_CELL = 1e-7;
const WORK_BETWEEN_LOOKS = 500_000;

/** One thread's search. The threads share nothing, so that counted effort gives repeatable results. */
export class Search {
  private readonly searches: LegSearch[];
  private readonly reserveSeconds: number;
  private readonly patience: number;

  constructor(
    private readonly legs: readonly Leg[],
    private readonly budget: Budget,
    private readonly thread: number,
    private readonly threads: number,
    private readonly notify: (improvement: Improvement) => void,
  ) {
    const { resolution } = legs[0].whole;
    const buffers = new Buffers(resolution);
    const random = new Random(budget.seed, thread);
    this.searches = legs.map((leg, i) => new LegSearch(leg, buffers, random, this.plannableBoxes(i)));
    this.reserveSeconds = buffers.lattice.size * FINISHING_SECONDS_PER_CELL;
    this.patience = Math.min(1, resolution / FULL_PATIENCE_RESOLUTION) ** 3;
  }

  run(): Findings {
    if (!this.tryTouchUp()) this.findDirectPlans();
    let leg = this.nextLeg();
    for (; leg !== undefined && !this.isOver(); leg = this.nextLeg()) this.attempt(leg, () => this.isOver());
    return { plans: this.searches.map(({ best }) => best), converged: leg === undefined };
  }

  /** A touch-up gets its chance first, since planning a large model anew may take all the time there is. */
  private tryTouchUp(): boolean {
    const legs = [...this.legs.keys()].filter((leg) => this.legs[leg].isTouchUp);
    return legs.length > 0 && legs.every((leg) => this.findFirstPlan(leg, 1));
  }

  private findDirectPlans(): void {
    for (const leg of this.legs.keys()) if (this.owes(leg)) this.findFirstPlan(leg, HOPELESS);
  }

  /** Of all the threads, one owes each leg of the direct route a plan. */
  private owes(leg: number): boolean {
    return this.legs[leg].route === 0 && leg % this.threads === this.thread;
  }

  /** A leg of more boxes is not worth beginning on. The largest fill so much memory that one thread takes them. */
  private plannableBoxes(leg: number): number {
    const seconds = Math.max(FIRST_PLAN_SECONDS, this.owes(leg) ? this.budget.seconds : 0);
    return Math.min(MOST_BOXES, BOXES_PER_SECOND * seconds);
  }

  /** Makes up to so many attempts, however short the time, and says whether one gave a plan. */
  private findFirstPlan(leg: number, attempts: number): boolean {
    const search = this.searches[leg];
    const mustStop = (): boolean =>
      this.budget.interrupted || (search.work >= FIRST_PLAN_WORK && this.isOver());
    while (!search.best && search.attempts < attempts && !mustStop()) this.attempt(leg, mustStop);
    return search.best !== undefined;
  }

  private isOver(): boolean {
    return this.budget.exhausted || this.budget.remaining < this.reserveSeconds;
  }

  private attempt(leg: number, mustStop: () => boolean): void {
    const search = this.searches[leg];
    let lastLook = search.work;
    const meter: Meter = {
      spend: (work) => {
        this.budget.spend(work);
        search.work += work;
        if (search.work < lastLook + WORK_BETWEEN_LOOKS) return;
        lastLook = search.work;
        if (mustStop()) throw new DeadEnd("the time is up");
      },
    };
    const improved = search.attempt(meter);
    if (improved) this.notify({ leg, energy: improved.energy });
  }

  /** The leg that has had least work for its energy, or undefined once the best route has converged. */
  private nextLeg(): number | undefined {
    const { legs, searches } = this;
    const favoured = cheapestRoute(legs, (leg) => searches[leg].best?.energy)?.legs ?? [...legs.keys()];
    const open = [...legs.keys()].filter((leg) => !this.hasConverged(searches[leg]));
    if (!open.some((leg) => favoured.includes(leg) || searches[leg].attempts === 0)) return undefined;
    const dearest = Math.max(1, ...searches.map(({ best }) => best?.energy ?? 0));
    const attention = (leg: number): number => {
      const { work, best } = searches[leg];
      const worth = Math.max(best?.energy ?? dearest, dearest * LEAST_WORTH);
      return work / (worth * (favoured.includes(leg) ? 1 : SIDE_ROUTE_SHARE));
    };
    // Among legs not yet tried, the last come first: if they are worth having, they are quick.
    return open.reduce((a, b) => (attention(b) <= attention(a) ? b : a));
  }

  private hasConverged({ best, attempts, work, lastGain }: LegSearch): boolean {
    if (!best) return attempts >= HOPELESS;
    const stale = attempts - lastGain.attempts;
    const staleSeconds = (work - lastGain.work) / WORK_PER_SECOND;
    if (stale < STALE.least) return false;
    const { patience, budget } = this;
    return stale >= patience * STALE.most || staleSeconds >= patience * STALE.share * budget.seconds;
  }
}
