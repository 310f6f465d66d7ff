import { withRoom } from "@karakuri/runtime";
import type { Point } from "@karakuri/voxel";
import { AXES } from "../geometry/vector.ts";

export const NONE = -1;
const UNKNOWN = -1;

/** The coarsest cells are as small as leaves about this many nodes at most. */
const COARSE_NODES = 100_000;
const MAX_NODES = 700_000;
/** The side of a coarse cell, in the finest that there can be. */
const COARSE_SIDE = 256;
/** Cells grow finer towards a point in layers this many of their own sides thick. */
const GRADING = 1;

/**
 * The corners and edges of an octree, as a graph whose links all follow the axes. It starts as a coarse, even
 * grid, and is refined where cables are short of room.
 */
export class Roadmap {
  /** The side of a coarse cell. */
  readonly pitch: number;
  count = 0;
  /** For each node, its neighbour towards +x, -x, +y, -y, +z and -z, or `NONE`. */
  links = new Int32Array(0);
  /** For each node, the distance to a wall of its link up each axis, once a search has measured it. */
  wallGaps = new Float32Array(0);
  /** For each node, x, y and z in the finest cells. */
  private places = new Int32Array(0);
  private readonly origin: Point;
  private readonly coarseCells: number[];
  private readonly fineNodes = new Map<number, number>();

  /** Holds a box. The grid's lines lie on round numbers, as the holes of a part often do. */
  constructor(min: Point, max: Point) {
    const sides = AXES.map((axis) => max[axis] - min[axis]);
    let pitch = 10 ** Math.floor(Math.log10(Math.max(...sides)) - 2);
    while (sides.reduce((nodes, side) => nodes * (side / pitch + 2), 1) > COARSE_NODES) pitch *= 2;
    this.pitch = pitch;
    this.origin = min.map((at) => Math.floor(at / pitch) * pitch) as Point;
    this.coarseCells = AXES.map((axis) => Math.ceil((max[axis] - this.origin[axis]) / pitch));
    const [cellsX, cellsY, cellsZ] = this.coarseCells;
    for (let x = 0; x <= cellsX; x++) {
      for (let y = 0; y <= cellsY; y++) {
        for (let z = 0; z <= cellsZ; z++) {
          const node = this.addNode(x * COARSE_SIDE, y * COARSE_SIDE, z * COARSE_SIDE);
          if (x > 0) this.link(node - (cellsY + 1) * (cellsZ + 1), node, 0);
          if (y > 0) this.link(node - (cellsZ + 1), node, 1);
          if (z > 0) this.link(node - 1, node, 2);
        }
      }
    }
  }

  /** The share of the nodes that it may have that it has. */
  get fullness(): number {
    return this.count / MAX_NODES;
  }

  pointOf(node: number): Point {
    const { origin, places } = this;
    const scale = this.pitch / COARSE_SIDE;
    return [
      origin[0] + scale * places[3 * node],
      origin[1] + scale * places[3 * node + 1],
      origin[2] + scale * places[3 * node + 2],
    ];
  }

  /** Splits cells until those within `radius` of a point are no larger than `side`. */
  refine(point: Point, radius: number, side: number, grading: number = GRADING): void {
    const scale = this.pitch / COARSE_SIDE;
    const centre = this.placeOf(point);
    for (let size = COARSE_SIDE; size > 1 && size * scale > side; size /= 2) {
      const reach = radius / scale + grading * size;
      const first = centre.map((at) => Math.max(0, Math.floor((at - reach) / size) * size));
      const last = centre.map((at, axis) =>
        Math.min(at + reach, this.coarseCells[axis] * COARSE_SIDE - size),
      );
      for (let x = first[0]; x <= last[0]; x += size) {
        for (let y = first[1]; y <= last[1]; y += size) {
          for (let z = first[2]; z <= last[2] && this.count < MAX_NODES; z += size) this.split(x, y, z, size);
        }
      }
    }
  }

  /** The nodes round a point, of the finest cell that holds it and of the size above. */
  nodesNear(point: Point): number[] {
    const centre = this.placeOf(point);
    const hasMiddle = (size: number): boolean => {
      const [x, y, z] = centre.map((at) => (Math.floor(at / size) + 0.5) * size);
      return this.find(x, y, z) !== NONE;
    };
    let finest = COARSE_SIDE;
    while (finest > 1 && hasMiddle(finest)) finest /= 2;
    const nodes = new Set<number>();
    for (const size of [finest, 2 * finest]) {
      const [xs, ys, zs] = centre.map((at) =>
        [-1, 0, 1].map((shift) => (Math.round(at / size) + shift) * size),
      );
      for (const x of xs) for (const y of ys) for (const z of zs) nodes.add(this.find(x, y, z));
    }
    nodes.delete(NONE);
    return [...nodes];
  }

  private placeOf(point: Point): number[] {
    return AXES.map((axis) => ((point[axis] - this.origin[axis]) / this.pitch) * COARSE_SIDE);
  }

  private keyOf(x: number, y: number, z: number, unit: number): number {
    const { coarseCells } = this;
    const across = COARSE_SIDE / unit;
    return ((x / unit) * (coarseCells[1] * across + 1) + y / unit) * (coarseCells[2] * across + 1) + z / unit;
  }

  private find(x: number, y: number, z: number): number {
    const [cellsX, cellsY, cellsZ] = this.coarseCells;
    const isOutside = x > cellsX * COARSE_SIDE || y > cellsY * COARSE_SIDE || z > cellsZ * COARSE_SIDE;
    if (isOutside || (x | y | z) < 0) return NONE;
    if ((x | y | z) % COARSE_SIDE === 0) return this.keyOf(x, y, z, COARSE_SIDE);
    return this.fineNodes.get(this.keyOf(x, y, z, 1)) ?? NONE;
  }

  private addNode(x: number, y: number, z: number): number {
    const node = this.count++;
    this.places = withRoom(this.places, 3 * this.count);
    this.wallGaps = withRoom(this.wallGaps, 3 * this.count);
    this.links = withRoom(this.links, 6 * this.count);
    this.places[3 * node] = x;
    this.places[3 * node + 1] = y;
    this.places[3 * node + 2] = z;
    for (let direction = 0; direction < 6; direction++) this.links[6 * node + direction] = NONE;
    return node;
  }

  /** A cell has been split if there is a node at its centre. */
  private split(cornerX: number, cornerY: number, cornerZ: number, size: number): void {
    const half = size / 2;
    if (this.find(cornerX + half, cornerY + half, cornerZ + half) !== NONE) return;
    const nodes: number[] = [];
    for (let x = cornerX; x <= cornerX + size; x += half) {
      for (let y = cornerY; y <= cornerY + size; y += half) {
        for (let z = cornerZ; z <= cornerZ + size; z += half) {
          let node = this.find(x, y, z);
          if (node === NONE) {
            node = this.addNode(x, y, z);
            this.fineNodes.set(this.keyOf(x, y, z, 1), node);
          }
          if (x > cornerX) this.link(nodes[nodes.length - 9], node, 0);
          if (y > cornerY) this.link(nodes[nodes.length - 3], node, 1);
          if (z > cornerZ) this.link(nodes[nodes.length - 1], node, 2);
          nodes.push(node);
        }
      }
    }
  }

  /** Joins two nodes, unless a finer cell has put others between them. */
  private link(low: number, high: number, axis: number): void {
    const { links, places } = this;
    const old = links[6 * low + 2 * axis];
    if (old !== NONE && places[3 * old + axis] <= places[3 * high + axis]) return;
    links[6 * low + 2 * axis] = high;
    links[6 * high + 2 * axis + 1] = low;
    this.wallGaps[3 * low + axis] = UNKNOWN;
  }
}
