import { InputError } from "@karakuri/core";
import { type Steps, stage } from "@karakuri/runtime";
import {
  type Face,
  forEachFaceInSteps,
  type Grid,
  type Model,
  type Placement,
  type Point,
} from "@karakuri/voxel";

const MAX_RECTANGLES = 4_000_000;

/** Triangles that share their vertices, in grid coordinates. */
export interface Surface {
  /** x, y and z of each vertex. */
  vertices: number[];
  /** Three vertex numbers for each triangle, anticlockwise from outside. */
  triangles: number[];
}

/**
 * The closed surface of a model. Merged rectangles meet in T-junctions, which slicers take for holes, so each
 * is split at every corner that lies on its edges.
 */
export function* triangulate(grid: Grid): Steps<Surface> {
  const surface: Surface = { vertices: [], triangles: [] };
  const side = grid.resolution + 1;
  const nodeOf = ([x, y, z]: Point): number => (x * side + y) * side + z;
  /** For each node of the lattice, 1 more than the number of the vertex on it. */
  const numbers = new Int32Array(side ** 3);
  let rectangles = 0;
  const numberCorners = ({ corners }: Face): void => {
    if (++rectangles > MAX_RECTANGLES) {
      const limit = MAX_RECTANGLES.toLocaleString("en");
      throw new InputError(`the surface has more than the limit of ${limit} rectangles; write .vox or .mdl`);
    }
    for (const corner of corners) numbers[nodeOf(corner)] ||= surface.vertices.push(...corner) / 3;
  };
  const split = (face: Face): void => {
    const rim: number[] = [];
    for (const [i, from] of face.corners.entries()) {
      const to = face.corners[(i + 1) % 4];
      const length = Math.abs(to[0] - from[0] + to[1] - from[1] + to[2] - from[2]);
      const [start, end] = [nodeOf(from), nodeOf(to)];
      for (let node = start; node !== end; node += (end - start) / length) {
        if (numbers[node] !== 0) rim.push(numbers[node] - 1);
      }
    }
    addFan(surface, face, rim);
  };
  yield* stage(0, 0.5, forEachFaceInSteps(grid, numberCorners));
  yield* stage(0.5, 1, forEachFaceInSteps(grid, split));
  return surface;
}

/** A fan from a corner would give triangles of no area along a split edge, so then it starts at the centre. */
function addFan({ vertices, triangles }: Surface, { corners }: Face, rim: number[]): void {
  if (rim.length === 4) {
    triangles.push(rim[0], rim[1], rim[2], rim[0], rim[2], rim[3]);
    return;
  }
  const centre = vertices.push(...corners[0].map((part, axis) => (part + corners[2][axis]) / 2)) / 3 - 1;
  for (const [i, vertex] of rim.entries()) triangles.push(centre, vertex, rim[(i + 1) % rim.length]);
}

/**
 * Where a model goes in a format whose habit is `up`. It keeps its scale, and also its place if it came from
 * a file with the same axes. Otherwise the cube lies in the positive octant.
 */
export function placeUpright({ placement, resolution }: Model, up: "y" | "z"): Placement {
  if (placement?.up === up) return placement;
  const scale = placement?.scale ?? 1;
  return { scale, up, origin: [0, up === "z" ? resolution * scale : 0, 0] };
}

export function vertexAt({ vertices }: Surface, number: number): Point {
  return [vertices[3 * number], vertices[3 * number + 1], vertices[3 * number + 2]];
}
