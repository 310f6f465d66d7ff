import { Random } from "@karakuri/runtime";
import { emptyGrid, type Grid } from "@karakuri/voxel";
import { splice } from "../flight/splice.ts";
import { DeadEnd } from "../meter.ts";
import { encodeOpening, encodePlans } from "../plan/encode.ts";
import { costOf, type Plan, type Timeline } from "../plan/plan.ts";
import { Buffers } from "../site.ts";
import { Lattice } from "../space/lattice.ts";
import { sweep } from "../sweep.ts";
import type { Checked } from "./leg-search.ts";
import { cheapestRoute, type Leg } from "./routes.ts";
import type { Findings } from "./search.ts";

/** Splices are tried until they have cost about this many cells of airspace, but not too often. */
const SPLICING_CELLS = 2e7;
const MOST_SPLICES = 8;

/** The best trace that the threads' plans make: the cheapest route leg by leg, or the direct route spliced. */
export function assembleTrace(
  legs: readonly Leg[],
  findings: readonly Findings[],
  seed: number,
): Uint8Array | undefined {
  const best = legs.map((_, leg) => bestPlan(findings, leg));
  const route = cheapestRoute(legs, (leg) => best[leg]?.energy);
  if (!route) return undefined;
  const { resolution } = legs[0].whole;
  // If there are two legs or more, these are the direct route's.
  const [removal, build] = best;
  const spliced = removal && build ? bestSplice(resolution, removal.plan, build.plan, seed) : undefined;
  const plans = route.legs.flatMap((leg) => best[leg]?.plan ?? []);
  const isBetter = spliced && costOf(spliced) < plans.reduce((sum, plan) => sum + costOf(plan), 0);
  return encodePlans(new Lattice(resolution), isBetter ? [spliced] : plans);
}

/** The trace for when no route has all its plans. A source is still removed by plan, if it has one. */
export function lastResort(
  source: Grid,
  target: Grid,
  legs: readonly Leg[],
  findings: readonly Findings[],
): Uint8Array {
  const removal = legs[0].builds ? undefined : bestPlan(findings, 0);
  if (!removal) return sweep(source, target);
  const { nbt, botId } = encodeOpening(new Lattice(source.resolution), removal.plan);
  return Buffer.concat([nbt, sweep(emptyGrid(source.resolution), target, botId)]);
}

function bestPlan(findings: readonly Findings[], leg: number): Checked | undefined {
  return findings.flatMap(({ plans }) => plans[leg] ?? []).sort((a, b) => a.energy - b.energy)[0];
}

function bestSplice(resolution: number, removal: Plan, build: Plan, seed: number): Timeline | undefined {
  const buffers = new Buffers(resolution);
  const random = new Random(seed);
  let best: Timeline | undefined;
  for (let i = 0; i < Math.min(MOST_SPLICES, SPLICING_CELLS / buffers.lattice.size); i++) {
    try {
      const spliced = splice(buffers, removal, build, random);
      if (spliced.steps < (best?.steps ?? Infinity)) best = spliced;
    } catch (error) {
      if (!(error instanceof DeadEnd)) throw error;
    }
  }
  return best;
}
