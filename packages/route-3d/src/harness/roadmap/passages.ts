import type { Steps } from "@karakuri/runtime";
import type { Point } from "@karakuri/voxel";
import { between, cross, distance, dot, moved } from "../geometry/vector.ts";
import { centreOf, normalOf, type Walls } from "../geometry/walls.ts";
import type { Roadmap } from "./roadmap.ts";

/** An opening this many coarse cells wider than a cable needs no finer ones. */
const WIDE_CELLS = 1.5;
/** Faces are sampled once in each cube of this share of a coarse cell, for each way that they face. */
const SAMPLE_SPACING = 1 / 3;
/** Between faces that meet at a corner the room is less than this share of half their distance. */
const LEAST_ROUNDNESS = 0.75;
/** However tight a fit is, cells are at least this share of the opening's radius. */
const FINEST_SHARE = 1 / 24;
/** A long passage is sampled every so many of its cells. */
const CELLS_BETWEEN_SAMPLES = 4;
const MAX_FULLNESS = 0.4;
const MAX_SAMPLES = 150_000;

/**
 * Refines a roadmap in the holes and slots that its coarse grid may miss. This is the bridge test of Hsu and
 * others: where a short line from one face meets another, its middle lies in a narrow passage.
 *
 * @param gaps What each cable keeps from walls, in rising order.
 */
export function* refinePassages(roadmap: Roadmap, walls: Walls, gaps: number[]): Steps<void> {
  const { corners } = walls.tree;
  const reach = 2 * gaps[gaps.length - 1] + WIDE_CELLS * roadmap.pitch;
  const outwards = Math.sign(signedVolume(walls)) || 1;
  const sampled = new Set<string>();
  const pieces: Point[][] = [];

  /** The side of the cells that the passage in front of a triangle calls for. */
  function sample(triangle: Point[], normal: Point): number {
    const start = moved(centreOf(triangle), normal, gaps[0] / 2);
    const width =
      Math.min(...walls.crossings(start, moved(start, normal, reach)).map(Math.abs)) * reach + gaps[0] / 2;
    if (width > reach) return Infinity;
    const middle = moved(centreOf(triangle), normal, width / 2);
    const room = walls.distance(middle, middle, width / 2);
    const thickest = gaps.findLast((gap) => gap <= room);
    if (thickest === undefined || room < (LEAST_ROUNDNESS * width) / 2) return Infinity;
    const side = Math.max(room - thickest, FINEST_SHARE * room);
    roadmap.refine(middle, 0, side);
    return side;
  }

  function visit(triangle: Point[], isWhole: boolean): void {
    const normal = moved([0, 0, 0], normalOf(triangle), outwards);
    const sides = triangle.map((corner, i) => distance(corner, triangle[(i + 1) % 3]));
    const longest = Math.max(...sides);
    const cube = centreOf(triangle).map((at) => Math.floor(at / (SAMPLE_SPACING * roadmap.pitch)));
    const key = `${cube} ${normal.map(Math.round)}`;
    const isNew = !sampled.has(key);
    sampled.add(key);
    const side = isNew || !isWhole ? sample(triangle, normal) : Infinity;
    if (longest <= CELLS_BETWEEN_SAMPLES * Math.min(side, roadmap.pitch)) return;
    const [a, b, c] = [0, 1, 2].map((i) => triangle[(sides.indexOf(longest) + i) % 3]);
    pieces.push([a, between(a, b, 0.5), c], [between(a, b, 0.5), b, c]);
  }

  for (let at = 0; at < corners.length && roadmap.fullness < MAX_FULLNESS; at += 9) {
    visit(walls.triangle(at), true);
    yield at / corners.length;
  }
  for (let i = 0; i < Math.min(pieces.length, MAX_SAMPLES) && roadmap.fullness < MAX_FULLNESS; i++) {
    visit(pieces[i], false);
    yield 1;
  }
}

/** Negative for a mesh that is inside out. */
function signedVolume(walls: Walls): number {
  let sum = 0;
  for (let at = 0; at < walls.tree.corners.length; at += 9) {
    const [a, b, c] = walls.triangle(at);
    sum += dot(a, cross(b, c));
  }
  return sum / 6;
}
