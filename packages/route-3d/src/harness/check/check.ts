import type { Steps } from "@karakuri/runtime";
import { type Point, showPoint } from "@karakuri/voxel";
import { showPair, Violation } from "../../problem/problem.ts";
import { lengthOf, type Segment, segmentsOf } from "../geometry/polyline.ts";
import { between, distance, dot, minus, unit } from "../geometry/vector.ts";
import { type Cable, type Harness, type HarnessRules, MAX_ARC_TURN } from "../harness.ts";
import { circumradius, distanceToSegment, distanceToTriangle, pointNearerThan } from "./distances.ts";
import { ShapeIndex } from "./shape-index.ts";

/** Rounding the points may cost this many tolerances, and this share of a radius. */
const ROUNDING_TOLERANCES = 3;
const RADIUS_TOLERANCE = 0.002;
/** The cosine of a tenth of a degree. */
const SAME_DIRECTION = 0.9999985;

/** For each cable, its centre line from its start to its end, if it has one. */
export type Lines = (Point[] | undefined)[];

type Fail = (what: string, at: Point) => never;

/**
 * Throws the first rule that the lines break, short of leaving cables out. It measures against the triangles, and
 * shares none of the search's trees or distance formulas.
 */
export function* checkHarness({ cables, mesh }: Harness, rules: HarnessRules, lines: Lines): Steps<void> {
  const nameOf = (i: number): string => showPair("cables", i + 1, cables[i].name);
  const slack = ROUNDING_TOLERANCES * rules.tolerance;
  const walls = new ShapeIndex(mesh?.corners ?? new Float64Array(0), 3, rules.box);
  const pieces = lines.flatMap((line, owner) => segmentsOf(line ?? []).map((ends) => ({ owner, ends })));
  const routes = new ShapeIndex(Float64Array.from(pieces.flatMap(({ ends }) => ends.flat())), 2, rules.box);
  const widest = Math.max(...cables.map((cable) => rules.radiusOf(cable)));
  for (const [i, line] of lines.entries()) {
    if (!line) continue;
    const cable = cables[i];
    const fail: Fail = (what, at) => {
      throw new Violation(
        `${nameOf(i)} ${what} ${showPoint(at.map((part) => Number(part.toPrecision(6))) as Point)}`,
      );
    };
    checkEnds(cable, line, slack, fail);
    checkBends(cable, line, fail);
    checkWayPoints(cable, line, rules, walls, fail);
    const nearWall = (excused: number, least: number): Point | undefined =>
      firstNear(middleOf(line, excused), walls, least, rules);
    const through = nearWall(3 * rules.sink, rules.tolerance / 2);
    if (through) fail("passes through a wall at", through);
    const near = nearWall(rules.leadOf(cable), rules.gapOf(cable) - slack);
    if (near) fail("is too close to a wall at", near);
    for (const [from, to] of segmentsOf(line)) {
      for (const { owner, ends } of routes
        .near(from, to, rules.gapOf(cable) + widest)
        .map((piece) => pieces[piece])) {
        const least = rules.spacingOf(cable, cables[owner]) - slack;
        const at =
          owner < i && pointNearerThan(least, from, to, (point) => distanceToSegment(point, ...ends), slack);
        if (at) fail(`is too close to ${nameOf(owner)} at`, at);
      }
    }
    yield i / lines.length;
  }
}

function checkEnds({ from, to }: Cable, line: Point[], slack: number, fail: Fail): void {
  for (const [{ at, direction }, [end, next]] of [
    [from, line],
    [to, line.toReversed()],
  ] as const) {
    if (distance(at, end) > slack) fail("does not reach", at);
    if (direction && dot(unit(minus(next, end)), direction) < SAME_DIRECTION)
      fail("goes the wrong way from", at);
  }
}

function checkBends({ bendRadius = 0 }: Cable, line: Point[], fail: Fail): void {
  for (let i = 1; i < line.length - 1 && bendRadius > 0; i++) {
    const cosine = dot(unit(minus(line[i], line[i - 1])), unit(minus(line[i + 1], line[i])));
    if (cosine < Math.cos(MAX_ARC_TURN)) fail("has a sharp corner at", line[i]);
    const radius = circumradius(line[i - 1], line[i], line[i + 1]);
    if (radius < bendRadius * (1 - RADIUS_TOLERANCE))
      fail(`bends at radius ${radius.toPrecision(3)} at`, line[i]);
  }
}

function checkWayPoints(
  cable: Cable,
  line: Point[],
  rules: HarnessRules,
  walls: ShapeIndex,
  fail: Fail,
): void {
  let ahead = segmentsOf(line);
  for (const point of cable.via) {
    const isByWall = firstNear([[point, point]], walls, rules.gapOf(cable) + rules.sink, rules) !== undefined;
    const reach = rules.bundleAt(cable, point) + (isByWall ? rules.leadOf(cable) : 0);
    const passing = ahead.findIndex(
      (ends) => distanceToSegment(point, ...ends) <= reach + ROUNDING_TOLERANCES * rules.tolerance,
    );
    if (passing < 0) fail("does not pass", point);
    ahead = ahead.slice(passing);
  }
}

function firstNear(
  segments: Segment[],
  walls: ShapeIndex,
  least: number,
  rules: HarnessRules,
): Point | undefined {
  for (const [from, to] of segments) {
    for (const shape of walls.near(from, to, least)) {
      const triangle = walls.cornersOf(shape);
      const at = pointNearerThan(
        least,
        from,
        to,
        (point) => distanceToTriangle(point, triangle),
        rules.tolerance / 4,
      );
      if (at) return at;
    }
  }
  return undefined;
}

/** The segments of a line without a length at each end. */
function middleOf(line: Point[], trimmed: number): Segment[] {
  const end = lengthOf(line) - trimmed;
  let start = 0;
  return segmentsOf(line).flatMap(([from, to]): Segment[] => {
    const length = distance(from, to);
    const [first, last] = [Math.max(0, (trimmed - start) / length), Math.min(1, (end - start) / length)];
    start += length;
    return first <= last ? [[between(from, to, first), between(from, to, last)]] : [];
  });
}
