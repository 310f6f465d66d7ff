import { InputError } from "@karakuri/core";
import { type Point, showPoint } from "@karakuri/voxel";
import {
  checkSize,
  indexOf,
  isInside,
  type Pair,
  type PointRow,
  type Problem,
  type Room,
  showSize,
  volumeOf,
} from "./problem.ts";

/** Where pairs are to be routed, as far as the user has said. */
export interface Surroundings {
  /** The default is the size of the walls, or else the least that holds every terminal. */
  size?: Point;
  walls?: Room;
}

/** A problem whose terminals are given as cells. */
export function pairsProblem(rows: PointRow[], surroundings: Surroundings): Problem {
  checkWhole(rows);
  const pairs = rows.map(({ points: [from, to], name, line }) => ({ from, to, name, line }));
  const { size, walls } = roomFor(pairs, surroundings);
  return { kind: "pairs", size, walls, pairs };
}

export function checkWhole(rows: PointRow[]): void {
  for (const { points, line } of rows) {
    const broken = points.find((point) => !point.every(Number.isInteger));
    if (broken)
      throw new InputError(`the terminal is ${showPoint(broken)}; expected whole numbers`, { line });
  }
}

/** Joins a list of starts and a list of ends, row by row. */
export function zipRows(starts: PointRow[], ends: PointRow[]): PointRow[] {
  if (starts.length !== ends.length) {
    throw new InputError(
      `--from has ${starts.length} points and --to has ${ends.length}; expected as many in each`,
    );
  }
  return starts.map((start, i) => ({ ...start, points: [...start.points, ...ends[i].points] }));
}

export function roomFor(pairs: Pair[], { size, walls }: Surroundings): Room {
  if (walls) return size ? resize(walls, size, [0, 0, 0]) : walls;
  const reach = (axis: number): number =>
    pairs.reduce((most, { from, to }) => Math.max(most, from[axis], to[axis]), 0);
  const room: Room = { size: size ?? [reach(0) + 1, reach(1) + 1, reach(2) + 1] };
  checkSize(room.size);
  return room;
}

/** Puts a room's walls in a grid of another size, with its first corner at `offset`. */
export function resize(room: Room, size: Point, offset: Point): Room {
  checkSize(size);
  if (!room.walls) return { ...room, size };
  const walls = new Uint8Array(volumeOf(size));
  for (let x = 0; x < room.size[0]; x++) {
    for (let y = 0; y < room.size[1]; y++) {
      const start = indexOf(room.size, [x, y, 0]);
      const row = room.walls.subarray(start, start + room.size[2]);
      const last = row.findLastIndex(Boolean);
      if (last < 0) continue;
      if (!isInside(size, [x + offset[0], y + offset[1], last + offset[2]])) {
        throw new InputError(
          `the size is ${showSize(size)}; expected room for the wall at ${showPoint([x, y, last])}`,
        );
      }
      walls.set(row.subarray(0, last + 1), indexOf(size, [x + offset[0], y + offset[1], offset[2]]));
    }
  }
  return { ...room, size, walls };
}
