import type { Steps } from "@karakuri/runtime";
import type { Point } from "@karakuri/voxel";
import { FreeSpace, type Obstacle } from "../free-space.ts";
import { BoxTree } from "../geometry/box-tree.ts";
import { cornersOnly } from "../geometry/polyline.ts";
import { between, distance, manhattan } from "../geometry/vector.ts";
import { tightenSquare } from "../shape/square.ts";
import { type Attempt, type Job, Router, stopsOnRoadmap } from "./router.ts";

/** On the roadmap a bend costs at least this share of a coarse cell, or ways would be staircases. */
const LEAST_BEND_CELLS = 0.2;

/** Routes along the axes. */
export class SquareRouter extends Router {
  readonly bendCost = Math.max(this.rules.bendCost, this.rules.hair);

  leastLength(from: Point, to: Point): number {
    return manhattan(from, to);
  }

  *route(job: Job): Steps<Attempt> {
    const { anchors, cable } = job;
    const [start, end] = anchors.leads;
    const stops = stopsOnRoadmap(anchors);
    const spacing = this.rules.spacingOf(cable, cable);
    const bendCost = Math.max(this.bendCost, LEAST_BEND_CELLS * this.roadmap.pitch);
    let points = cornersOnly([start.at, start.end]);
    for (const [i, to] of stops.slice(1).entries()) {
      const before = points.slice(-2, -1);
      const after = i === stops.length - 2 && distance(end.at, to) > 0 ? [end.at] : [];
      const reach = Math.min(spacing, distance(stops[i], to) / 2);
      const own = [
        ...before.map((far) => stub(stops[i], far, reach)),
        ...after.map((far) => stub(to, far, reach)),
      ];
      const sparesStops = (obstacle: Obstacle): boolean =>
        [stops[i], to].every((stop) =>
          new FreeSpace(job.space.walls, 0, [obstacle]).missesCables(stop, stop),
        );
      const space = job.space.with(own.filter(sparesStops));
      const way = yield* this.search.find({ ...this.requestFor(job, stops[i], to), space, bendCost });
      if (!way) return {};
      const squaring = { space, before, after, bendCost: this.bendCost, grain: this.rules.grain };
      points = cornersOnly([...points, ...tightenSquare(way, squaring)]);
    }
    return { points: cornersOnly([...points, end.at]) };
  }
}

/** The cable's own last segment, short of where the next leg joins it, so that the leg cannot double back along it. */
function stub(joint: Point, far: Point, spacing: number): Obstacle {
  const reach = Math.min(spacing, distance(joint, far));
  const near = between(joint, far, reach / distance(joint, far));
  return { tree: BoxTree.ofSegments([[near, far]]), spacing: 0.99 * reach };
}
