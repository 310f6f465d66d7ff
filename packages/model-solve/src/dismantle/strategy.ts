import { MAX_BOTS } from "@karakuri/nanobot";
import type { Random } from "@karakuri/runtime";
import type { Box } from "@karakuri/voxel";
import { DeadEnd, type Meter } from "../meter.ts";
import type { Plan } from "../plan/plan.ts";
import { type Choices, defaultsOf, type Strategy, vary } from "../search/strategy.ts";
import type { Site } from "../site.ts";
import { dismantle, type Tactics } from "./dismantle.ts";
import { type Costs, partition } from "./partition.ts";

const COSTS: Choices<Costs> = {
  voxel: [1.4, 1.1, 1.8, 2.4],
  line: [3.6],
  plane: [11, 8, 9.5, 13, 16],
  solid: [30, 16, 22, 50, 100, 1000],
};

const TACTICS: Choices<Tactics> = {
  maxBots: [40, 40, 40, 32, 24, 16, 8],
  lateness: [0.5, 1, 0, 1.5],
  haste: [8, 3, 20],
  heightPull: [0.1, 0, 0.03, 0.2, 0.4],
  rankPull: [0.1, 0, 0.3, 0.6],
  distancePull: [0, 0.02, 0.06],
  scarcity: [3, 1, 8],
  undercutCost: [100, 0],
  sizePull: [0.3, 0, 0.6, 1],
};

/** The share of attempts that split the model anew. */
const REPARTITION_CHANCE = 0.3;
const FEW_BOXES = 100;

interface Design {
  costs: Costs;
  boxes: Box[];
  tactics: Tactics;
}

/** Splits the model into boxes, and removes them one by one. */
export class Dismantling implements Strategy {
  private adopted: Design | undefined;
  private latest: Design | undefined;
  private hasBegun = false;

  constructor(
    private readonly site: Site,
    private readonly random: Random,
    private readonly mostBoxes: number = Infinity,
  ) {}

  attempt(meter: Meter): Plan {
    const { site, random } = this;
    const base = this.adopted ?? this.latest;
    // With no design to vary, the split would be the same one again, and fail as slowly.
    if (!base && this.hasBegun) throw new DeadEnd("the model cannot be split into few enough boxes");
    this.hasBegun = true;
    const keepsBoxes = base && random.float() > REPARTITION_CHANCE;
    const costs = !base ? defaultsOf(COSTS) : keepsBoxes ? base.costs : vary(base.costs, COSTS, random);
    const boxes = keepsBoxes
      ? base.boxes
      : partition(site.lattice, site.doomed, costs, this.mostBoxes, meter);
    const tactics = base ? vary(base.tactics, TACTICS, random) : defaultsOf(TACTICS);
    // Fewer bots spread and gather sooner, which can pay only if there are few boxes.
    const maxBots = boxes.length > FEW_BOXES ? MAX_BOTS : tactics.maxBots;
    this.latest = { costs, boxes, tactics };
    return dismantle(site, boxes, { ...tactics, maxBots }, random, meter);
  }

  adopt(): void {
    this.adopted = this.latest;
  }
}
