import { checkLimit, InputError, pastLimit } from "@karakuri/core";
import { mat4, vec3 } from "gl-matrix";
import { MAX_COORDINATE, MAX_TRIANGLES } from "./mesh.ts";

/** This also ends the walk through a scene that holds itself. */
const MAX_INSTANCES = 200_000;

/** A 4×4 matrix, column by column. */
export type Transform = number[];
export const IDENTITY: Transform = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

export interface IndexedTriangles {
  /** x, y and z of each vertex. */
  vertices: ArrayLike<number>;
  /** Three vertices for each triangle, counted from 0. */
  indices: ArrayLike<number>;
}

/** One use of a part of a scene. */
export interface Instance<Id> {
  id: Id;
  transform: Transform;
}

export interface ScenePart<Id> {
  meshes: IndexedTriangles[];
  children: Instance<Id>[];
}

/** The corners of every triangle of an assembly, each where its chain of transforms puts it. */
export function flattenScene<Id>(roots: Instance<Id>[], partOf: (id: Id) => ScenePart<Id>): Float64Array {
  const instances = [...roots];
  const placed: [IndexedTriangles, Transform][] = [];
  let triangles = 0;
  for (const { id, transform } of instances) {
    const { meshes, children } = partOf(id);
    for (const mesh of meshes) {
      placed.push([mesh, transform]);
      triangles += mesh.indices.length / 3;
    }
    for (const child of children) {
      instances.push({ id: child.id, transform: mat4.multiply([], transform, child.transform) as Transform });
    }
    if (Math.max(instances.length, placed.length) > MAX_INSTANCES)
      throw pastLimit(MAX_INSTANCES, "placed parts");
  }
  checkLimit(triangles, MAX_TRIANGLES, "triangles");
  const corners = new Float64Array(9 * triangles);
  let start = 0;
  for (const [mesh, transform] of placed) {
    place(mesh, transform, corners.subarray(start));
    start += 3 * mesh.indices.length;
  }
  return corners;
}

function place({ vertices, indices }: IndexedTriangles, transform: Transform, corners: Float64Array): void {
  // A mirror turns the faces inside out, unless their corners are taken backwards.
  const isMirror = mat4.determinant(transform) < 0;
  const point = [0, 0, 0];
  for (let i = 0; i < indices.length; i++) {
    const vertex = indices[isMirror ? indices.length - 1 - i : i];
    if (!Number.isInteger(vertex) || vertex < 0 || 3 * vertex >= vertices.length) {
      throw new InputError(`a corner is vertex ${vertex}; expected 0 to ${vertices.length / 3 - 1}`);
    }
    for (let axis = 0; axis < 3; axis++) point[axis] = vertices[3 * vertex + axis];
    vec3.transformMat4(point, point, transform);
    const bad = point.find((at) => !(Math.abs(at) <= MAX_COORDINATE));
    if (bad !== undefined) throw new InputError(`a coordinate is ${bad}; expected a number`);
    corners.set(point, 3 * i);
  }
}
