import type { Steps } from "@karakuri/runtime";
import { gridAxes, type Placement } from "../placement.ts";

/** Corners are snapped to this fraction of a voxel, so that the products that place a ray are exact. */
const SUBDIVISIONS = 1 << 16;
/** Few, since one triangle may span the cube. */
const TRIANGLES_BETWEEN_PAUSES = 256;

/** Single precision holds every snapped coordinate below 256 exactly. */
export function toGridUnits(corners: Float64Array, placement: Placement): Float32Array {
  const triangles = new Float32Array(corners.length);
  for (const [axis, coordinate] of gridAxes(placement).entries()) {
    for (let i = 0; i < corners.length; i += 3) {
      const value = coordinate(corners[i], corners[i + 1], corners[i + 2]);
      triangles[i + axis] = Math.round(value * SUBDIVISIONS) / SUBDIVISIONS;
    }
  }
  return triangles;
}

/** Visits the place of each triangle's nine numbers. */
export function* forEachTriangle({ length }: Float32Array, visit: (at: number) => void): Steps<void> {
  for (let at = 0; at < length; ) {
    for (const end = Math.min(length, at + 9 * TRIANGLES_BETWEEN_PAUSES); at < end; at += 9) visit(at);
    yield at / length;
  }
}
