import { simulate } from "@karakuri/nanobot";
import type { Random } from "@karakuri/runtime";
import { Demolition } from "../demolish/strategy.ts";
import { Dismantling } from "../dismantle/strategy.ts";
import { DeadEnd, type Meter } from "../meter.ts";
import { encodePlans } from "../plan/encode.ts";
import { costOf, type Plan, reverse } from "../plan/plan.ts";
import { type Buffers, Site } from "../site.ts";
import type { Leg } from "./routes.ts";
import type { Strategy } from "./strategy.ts";

/** A plan that the simulator has accepted. */
export interface Checked {
  plan: Plan;
  energy: number;
}

/** An attempt is varied further if it is within this factor of the best, which lets the search drift. */
const DRIFT = 1.02;
/** A removal tries exact dismantling once this many demolitions have failed and none has worked. */
const DEMOLITIONS_FIRST = 6;
const SIMULATION_WORK_PER_ACTION = 40;

/** Hill climbing on the settings of a strategy, for one leg. */
export class LegSearch {
  best: Checked | undefined;
  attempts = 0;
  work = 0;
  /** Those counts as they stood after the last attempt that saved a step. */
  lastGain = { attempts: 0, work: 0 };
  private bestCost = Infinity;
  private strategy: Strategy | undefined;
  private site: Site | undefined;

  constructor(
    private readonly leg: Leg,
    private readonly buffers: Buffers,
    private readonly random: Random,
    private readonly mostBoxes: number,
  ) {}

  /** Makes one attempt, and gives its plan if it is the best so far. */
  attempt(meter: Meter): Checked | undefined {
    const strategy = this.chooseStrategy();
    this.attempts++;
    try {
      const plan = strategy.attempt(meter);
      const cost = costOf(plan);
      if (cost <= this.bestCost * DRIFT) strategy.adopt();
      return cost < this.bestCost ? this.check(this.leg.builds ? reverse(plan) : plan, meter) : undefined;
    } catch (error) {
      if (error instanceof DeadEnd) return undefined;
      throw error;
    }
  }

  private chooseStrategy(): Strategy {
    const { leg, random, mostBoxes } = this;
    this.site ??= new Site(this.buffers, leg.whole, leg.part);
    const exact = leg.builds || leg.part !== undefined;
    if (!exact && !this.best && this.attempts === DEMOLITIONS_FIRST) {
      this.strategy = new Dismantling(this.site, random, mostBoxes);
    }
    this.strategy ??= exact
      ? new Dismantling(this.site, random, mostBoxes)
      : new Demolition(this.site, random);
    return this.strategy;
  }

  private check(plan: Plan, meter: Meter): Checked | undefined {
    const { whole, part, builds } = this.leg;
    const { lattice } = this.buffers;
    const [source, target] = builds ? [part, whole] : [whole, part];
    meter.spend(lattice.size + plan.actions.length * SIMULATION_WORK_PER_ACTION);
    const { valid, energy } = simulate({ nbt: encodePlans(lattice, [plan]), source, target });
    if (!valid || energy >= (this.best?.energy ?? Infinity)) return undefined;
    this.best = { plan, energy };
    this.bestCost = costOf(plan);
    this.lastGain = { attempts: this.attempts, work: this.work };
    return this.best;
  }
}
