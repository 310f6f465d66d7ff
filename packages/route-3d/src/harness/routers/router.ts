import type { Steps } from "@karakuri/runtime";
import type { Point } from "@karakuri/voxel";
import type { Anchors } from "../anchors/anchors.ts";
import type { FreeSpace } from "../free-space.ts";
import type { Cable, HarnessRules } from "../harness.ts";
import type { Roadmap } from "../roadmap/roadmap.ts";
import { type WayRequest, WaySearch } from "../roadmap/way-search.ts";
import type { Strain } from "../shape/band.ts";

/** A first route is wanted soon, and a later one short. */
const QUICK_WEIGHT = 1.4;
const THOROUGH_WEIGHT = 1.1;
/** The roadmap is made finer along the walls that stop a search this many times. */
const MAX_REFINEMENTS = 3;

/** A cable, and all that its route must respect. */
export interface Job {
  cable: Cable;
  anchors: Anchors;
  space: FreeSpace;
  /** Whether to spend more time on a shorter route, and on one that is hard to find. */
  isThorough: boolean;
}

/** Without `points`, a cable has no route: either no way is wide enough or, on each that is, it has a `strain`. */
export interface Attempt {
  points?: Point[];
  strain?: Strain;
}

/** Finds one cable's route: a way on the roadmap for each leg, which is then pulled tight. */
export abstract class Router {
  /** The extra length that is worth going to save a bend. */
  abstract readonly bendCost: number;
  protected readonly search: WaySearch;

  constructor(
    protected readonly roadmap: Roadmap,
    protected readonly rules: HarnessRules,
  ) {
    this.search = new WaySearch(roadmap, rules.gaps[rules.gaps.length - 1]);
  }

  abstract route(job: Job): Steps<Attempt>;

  /** The length of a route between two points with nothing in its way. */
  abstract leastLength(from: Point, to: Point): number;

  /**
   * Makes the roadmap finer round the anchors, and along the walls that hem in a cable which has no way.
   *
   * @returns Whether it then has one.
   */
  *openUp(job: Job): Steps<boolean> {
    const { roadmap, search } = this;
    const stops = stopsOnRoadmap(job.anchors);
    for (const [i, to] of stops.slice(1).entries()) {
      for (let round = 0; ; round++) {
        const request = this.requestFor(job, stops[i], to);
        if (yield* search.find(request)) break;
        const { barred } = search;
        if (round === MAX_REFINEMENTS || roadmap.fullness >= 1) return false;
        if (yield* search.find({ ...request, from: to, to: stops[i] })) break;
        for (const stop of [stops[i], to])
          roadmap.refine(stop, 0, Math.min(job.space.gap, roadmap.pitch) / 2 ** round);
        for (const { centre, radius } of barred.length < search.barred.length ? barred : search.barred) {
          roadmap.refine(centre, radius / 2, radius * 1.01, 0);
          yield 0;
        }
      }
    }
    return true;
  }

  /** For a way along the axes, whose bends cost nothing. */
  protected requestFor({ space, isThorough }: Job, from: Point, to: Point): WayRequest {
    const heuristicWeight = isThorough ? THOROUGH_WEIGHT : QUICK_WEIGHT;
    return { from, to, space, heuristicWeight, isSlanted: false, bendCost: 0, shunned: [] };
  }
}

export function stopsOnRoadmap({ leads, spots }: Anchors): Point[] {
  return [leads[0].end, ...spots, leads[1].end];
}
