import type { Stopped } from "@karakuri/core";
import type { Routing } from "@karakuri/core/records/routing";
import {
  Budget,
  breathe,
  finishInTurns,
  isBreathDue,
  Random,
  type SearchOptions,
  type Steps,
} from "@karakuri/runtime";
import { type Point, showPoint } from "@karakuri/voxel";
import type { RuleOptions } from "../problem/problem.ts";
import { Flaw } from "./anchors/anchors.ts";
import { placeAnchors } from "./anchors/place.ts";
import { checkHarness } from "./check/check.ts";
import { BoxTree } from "./geometry/box-tree.ts";
import { Probe } from "./geometry/probe.ts";
import { distance, moved } from "./geometry/vector.ts";
import { Walls } from "./geometry/walls.ts";
import { type Harness, HarnessRules } from "./harness.ts";
import { Layout, type Net } from "./layout.ts";
import { harnessRecord } from "./record.ts";
import { refinePassages } from "./roadmap/passages.ts";
import { Roadmap } from "./roadmap/roadmap.ts";
import { SmoothRouter } from "./routers/smooth-router.ts";
import { SquareRouter } from "./routers/square-router.ts";

/** Work is counted in tests of a triangle. One thread does about so many in a second. */
const WORK_PER_SECOND = 22_000_000;
/** Cables get their first routes even when time is up, until this many seconds have passed. */
const ASSURED_SECONDS = 3;
/** The check and the record take about this long. */
const CLOSING_SECONDS = 0.1;
const CLOSING_SECONDS_PER_TRIANGLE = 4e-6;
const CLOSING_SECONDS_PER_CABLE = 1e-3;
/** The roadmap reaches this share of the scene beyond it, and further for thick cables. */
const MARGIN_SHARE = 0.08;
/** Anchors may fill the roadmap this far, which leaves nodes for holes. */
const MAX_ANCHOR_FULLNESS = 0.3;

/** Routes every cable that it can, as short as it can. */
export async function solveHarness(harness: Harness, options: RuleOptions & SearchOptions): Promise<Routing> {
  const { cables, mesh, smooth } = harness;
  const rules = new HarnessRules(harness, options);
  const corners = mesh?.corners ?? new Float64Array(0);
  const budget = Budget.start(options, WORK_PER_SECOND);
  budget.reserve(
    CLOSING_SECONDS +
      (corners.length / 9) * CLOSING_SECONDS_PER_TRIANGLE +
      cables.length * CLOSING_SECONDS_PER_CABLE,
  );
  const probe = new Probe();
  const walls = new Walls(
    await finishInTurns(BoxTree.ofTriangles(corners)),
    probe,
    4 * rules.size,
    rules.tolerance,
  );
  const placed = await finishInTurns(placeAnchors(harness, rules, walls));
  const nets = placed.flatMap((anchors, i): Net[] =>
    anchors instanceof Flaw ? [] : [{ cable: cables[i], anchors }],
  );

  const roadmap = roadmapFor(nets, rules);
  const router = smooth
    ? new SmoothRouter(roadmap, rules, new Random(budget.seed))
    : new SquareRouter(roadmap, rules);
  const layout = new Layout(nets, { rules, walls, roadmap, router });

  /** Whether the steps came to their end. */
  async function run(steps: Steps<void>, isOver: () => boolean): Promise<boolean> {
    while (!steps.next().done) {
      budget.spend(probe.work);
      probe.work = 0;
      if (isOver()) return false;
      if (!isBreathDue()) continue;
      options.onProgress?.(`${layout.best.filter(Boolean).length} of ${cables.length} routes`);
      await breathe();
    }
    return true;
  }
  const isFirstOver = (): boolean =>
    budget.interrupted || (budget.exhausted && budget.elapsed > ASSURED_SECONDS);
  await run(
    refinePassages(roadmap, walls, rules.gaps),
    () => isFirstOver() || budget.elapsed > Math.max(budget.seconds, ASSURED_SECONDS) / 3,
  );
  const isDone =
    (await run(layout.layFirst(), isFirstOver)) && (await run(layout.improve(), () => budget.exhausted));

  const bound = placed.filter((anchors) => !(anchors instanceof Flaw && anchors.isItsOwn)).length;
  const stopped =
    layout.isOptimal && nets.length === bound ? "optimal" : isDone ? "converged" : budget.stopped;
  const netOf = (i: number): number => nets.findIndex(({ cable }) => cable === cables[i]);
  const lines = cables.map((_, i) => layout.best[netOf(i)]?.map((point) => rules.rounded(point)));
  await finishInTurns(checkHarness(harness, rules, lines));
  const reasonFor = (i: number): string => {
    const anchors = placed[i];
    return anchors instanceof Flaw ? anchors.reason : explain(nets[netOf(i)], rules, stopped);
  };
  return finishInTurns(harnessRecord(harness, rules, lines, { bound, stopped, reasonFor }));
}

/** Its cells start no larger than the distance between anchors, so that cables can leave a crowded connector. */
function roadmapFor(nets: Net[], rules: HarnessRules): Roadmap {
  const { gaps } = rules;
  const margin = MARGIN_SHARE * rules.size + (2 + Math.sqrt(nets.length)) * gaps[gaps.length - 1];
  const roadmap = new Roadmap(
    moved(rules.box.min, [1, 1, 1], -margin),
    moved(rules.box.max, [1, 1, 1], margin),
  );
  const stops = nets.flatMap(({ anchors }): Point[] => [
    ...anchors.leads.map(({ end }) => end),
    ...anchors.spots,
  ]);
  for (const stop of stops) {
    if (roadmap.fullness > MAX_ANCHOR_FULLNESS) break;
    const nearest = stops.reduce(
      (least, other) => Math.min(least, distance(stop, other) || Infinity),
      Infinity,
    );
    roadmap.refine(stop, 0, Math.max(nearest / 2, gaps[0] / 2));
  }
  return roadmap;
}

function explain({ cable, alone }: Net, rules: HarnessRules, stopped: Stopped): string {
  const shown = (length: number): number => Number(length.toPrecision(4));
  if (!alone)
    return stopped === "interrupt" ? "the search was interrupted" : "no way was found within --time-limit";
  if (alone.points)
    return `no way was found past the other cables${stopped === "time" ? " within --time-limit" : ""}`;
  if (!alone.strain) {
    const isThin = !cable.diameter && rules.clearance === 0;
    return `no way was found through the walls${isThin ? "" : ` that is ${shown(2 * rules.gapOf(cable))} wide`}`;
  }
  const { at, radius } = alone.strain;
  const how = radius === undefined ? "has no room for it" : `bends at ${shown(radius)}`;
  return `its bend radius of ${shown(cable.bendRadius ?? 0)} cannot be met: the best way found ${how} near ${showPoint(at.map(shown) as Point)}`;
}
