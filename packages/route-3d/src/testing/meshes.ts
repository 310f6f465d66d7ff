import type { Point } from "@karakuri/voxel";
import type { Mesh } from "@karakuri/voxel/mesh";
import { BoxGeometry, type BufferGeometry, ExtrudeGeometry, Path, Shape } from "three";

export function meshOf(geometry: BufferGeometry): Mesh {
  const { position } = (geometry.index ? geometry.toNonIndexed() : geometry).attributes;
  return { kind: "mesh", up: "z", corners: Float64Array.from(position.array) };
}

/** A solid box or, with its corners the other way round, a hollow. */
export function box(from: Point, to: Point): Mesh {
  const [x, y, z] = from.map((at, axis) => (at + to[axis]) / 2);
  const [width, height, depth] = from.map((at, axis) => to[axis] - at);
  return meshOf(new BoxGeometry().scale(width, height, depth).translate(x, y, z));
}

/** A closed cabinet of 600 by 400 by 300, with walls of 1.5. */
export const CABINET = [box([0, 0, 0], [600, 400, 300]), box([598.5, 398.5, 298.5], [1.5, 1.5, 1.5])];

/** A level plate across the cabinet, with round holes given as x, y and diameter. */
export function shelf(z: number, thickness: number, holes: Point[]): Mesh {
  const plate = new Shape().moveTo(1, 1).lineTo(599, 1).lineTo(599, 399).lineTo(1, 399);
  plate.holes.push(...holes.map(([x, y, diameter]) => new Path().absarc(x, y, diameter / 2, 0, 2 * Math.PI)));
  return meshOf(new ExtrudeGeometry(plate, { depth: thickness, bevelEnabled: false }).translate(0, 0, z));
}
