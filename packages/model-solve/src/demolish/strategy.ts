import type { Random } from "@karakuri/runtime";
import type { Meter } from "../meter.ts";
import type { Plan } from "../plan/plan.ts";
import { type Choices, defaultsOf, type Strategy, vary } from "../search/strategy.ts";
import type { Site } from "../site.ts";
import { type Blast, type BlastStyle, planBlasts } from "./blasts.ts";
import { demolish, type Logistics } from "./demolish.ts";
import { Grounding } from "./grounding.ts";
import { type Corner, randomCorner } from "./picker.ts";

const STYLES: Choices<BlastStyle> = {
  rivals: [3, 0, 1, 8],
  overhead: [8, 1, 24],
  checks: [40, 20, 100],
  digCost: [1, 0.3, 3, 10],
  tolerance: [0.005, 0.005, 0.005, 0.05, 1],
};

const LOGISTICS: Choices<Logistics> = {
  maxBots: [40, 40, 40, 32, 24, 16, 8],
  lateness: [1, 0.5, 1.5],
  haste: [20, 8],
  chainPull: [0.5, 0.2, 1, 2],
};

/** The share of attempts that choose new blasts, and of those, the share that keep some of the first ones. */
const REPLAN_CHANCE = 0.7;
const KEEP_CHANCE = 0.5;

interface Design {
  style: BlastStyle;
  corner: Corner;
  blasts: Blast[];
  logistics: Logistics;
}

/** Voids the largest boxes that it can, whatever they hold. */
export class Demolition implements Strategy {
  private readonly grounding: Grounding;
  private adopted: Design | undefined;
  private latest: Design | undefined;

  constructor(
    private readonly site: Site,
    private readonly random: Random,
  ) {
    this.grounding = new Grounding(site.lattice, site.doomed);
  }

  attempt(meter: Meter): Plan {
    const { adopted, random } = this;
    const logistics = adopted ? vary(adopted.logistics, LOGISTICS, random) : defaultsOf(LOGISTICS);
    const layout = adopted && random.float() > REPLAN_CHANCE ? adopted : this.replan(meter);
    this.latest = { ...layout, logistics };
    return demolish(this.site, layout.blasts, logistics, random, meter);
  }

  adopt(): void {
    this.adopted = this.latest;
  }

  private replan(meter: Meter): Omit<Design, "logistics"> {
    const { adopted, random, site, grounding } = this;
    const base = adopted ?? this.latest;
    const style = base ? vary(base.style, STYLES, random) : defaultsOf(STYLES);
    const corner = adopted && random.below(3) === 0 ? adopted.corner : randomCorner(random);
    const opening =
      adopted && random.float() < KEEP_CHANCE
        ? adopted.blasts.slice(0, random.below(adopted.blasts.length))
        : [];
    return {
      style,
      corner,
      blasts: planBlasts(site, grounding, { ...style, corner, opening }, random, meter),
    };
  }
}
