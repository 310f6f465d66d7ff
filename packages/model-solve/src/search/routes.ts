import { countFull, type Grid } from "@karakuri/voxel";
import { groundedPart } from "../well-formed.ts";

/** A part of a solution, planned by itself: from `whole` down to `part` or, if it `builds`, the other way. */
export interface Leg {
  whole: Grid;
  /** Empty if left out. */
  part?: Grid;
  builds: boolean;
  /** Legs of the same route, in order, make a solution. */
  route: number;
  /** Whether its route changes so little that it is likely to be both the cheapest and the quickest to plan. */
  isTouchUp: boolean;
}

/** Keeping what two models share can pay only if it is at least this share of the target. */
const WORTH_KEEPING = 0.5;
/** A touch-up keeps at least this share of both models. */
const TOUCH_UP_KEEPS = 0.9;

/**
 * The legs of each way from a source to a different target. Route 0 removes the one and builds the other.
 * Route 1, where it might be cheaper, leaves standing what they share.
 */
export function legsBetween(source: Grid, target: Grid): Leg[] {
  const [sourceCount, targetCount] = [countFull(source), countFull(target)];
  const legsThrough = (route: number, part: Grid | undefined, count: number): Leg[] => {
    const isTouchUp = count >= TOUCH_UP_KEEPS * Math.max(sourceCount, targetCount);
    return [
      ...(sourceCount > count ? [{ whole: source, part, builds: false, route, isTouchUp }] : []),
      ...(targetCount > count ? [{ whole: target, part, builds: true, route, isTouchUp }] : []),
    ];
  };
  const direct = legsThrough(0, undefined, 0);
  if (direct.length < 2) return direct;
  const shared = groundedPart(intersection(source, target));
  const sharedCount = countFull(shared);
  return sharedCount < WORTH_KEEPING * targetCount
    ? direct
    : [...direct, ...legsThrough(1, shared, sharedCount)];
}

/** The legs, by index, of the route with the least energy among those whose legs all have one. */
export function cheapestRoute(
  legs: readonly Leg[],
  energyOf: (leg: number) => number | undefined,
): { legs: number[]; energy: number } | undefined {
  const routes = [...new Set(legs.map(({ route }) => route))].map((route) => {
    const members = [...legs.keys()].filter((leg) => legs[leg].route === route);
    return { legs: members, energy: members.reduce((sum, leg) => sum + (energyOf(leg) ?? Infinity), 0) };
  });
  return routes.filter(({ energy }) => energy < Infinity).sort((a, b) => a.energy - b.energy)[0];
}

function intersection(a: Grid, b: Grid): Grid {
  const cells = new Uint8Array(a.cells);
  for (let i = 0; i < cells.length; i++) cells[i] &= b.cells[i];
  return { resolution: a.resolution, cells };
}
