import { type Box, GRID_PLACEMENT, type Point, toSource } from "@karakuri/voxel";
import { resize } from "./pairs.ts";
import { indexOf, isOpen, MAX_CUBE_SIDE, type Problem, type Room } from "./problem.ts";

/** Room for this many layers of cables, so that they can cross. */
const LAYERS = 2;

/** Adds open cells round a room, and keeps every point of the model in its place. */
export function withMargin(room: Room, cells: number, underFloor: boolean): Room {
  if (cells === 0) return room;
  const placement = room.placement ?? GRID_PLACEMENT;
  const offset: Point = [cells, underFloor ? cells : 0, cells];
  return {
    ...resize(room, room.size.map((side, axis) => offset[axis] + side + cells) as Point, offset),
    placement: { ...placement, origin: toSource(placement, offset.map((at) => -at) as Point) },
  };
}

/**
 * The margin that cables need to keep their clearance. An imported part all but fills its grid, whose edge is
 * no real wall, so a terminal on its outside may have no room to get clear of it.
 */
export function marginFor(problem: Problem, clearance: number): number {
  const { size, placement, pairs } = problem;
  const part = placement && clearance > 0 ? boxOfWalls(problem) : undefined;
  if (!part) return 0;
  const isInThinGap = (cell: Point): boolean =>
    cell.some(
      (at, axis) =>
        (at < part.min[axis] && part.min[axis] <= clearance) ||
        (at > part.max[axis] && size[axis] - 1 - part.max[axis] <= clearance),
    );
  const isSqueezed = (cell: Point): boolean =>
    isOpen(problem, cell) && isInThinGap(cell) && hasWallNear(problem, cell, clearance);
  if (!pairs.some(({ from, to }) => isSqueezed(from) || isSqueezed(to))) return 0;
  return Math.min(LAYERS * (clearance + 1), (MAX_CUBE_SIDE - Math.max(...size)) >> 1);
}

function boxOfWalls({ size, walls }: Room): Box | undefined {
  const min: Point = [...size];
  const max: Point = [-1, -1, -1];
  for (let x = 0; walls && x < size[0]; x++) {
    for (let y = 0; y < size[1]; y++) {
      const row = walls.subarray(indexOf(size, [x, y, 0]), indexOf(size, [x, y, size[2]]));
      const first = row.indexOf(1);
      if (first < 0) continue;
      for (const [axis, at] of [x, y, first].entries()) min[axis] = Math.min(min[axis], at);
      for (const [axis, at] of [x, y, row.lastIndexOf(1)].entries()) max[axis] = Math.max(max[axis], at);
    }
  }
  return max[0] < 0 ? undefined : { min, max };
}

function hasWallNear({ size, walls }: Room, cell: Point, reach: number): boolean {
  const low = cell.map((at) => Math.max(at - reach, 0));
  const end = cell.map((at, axis) => Math.min(at + reach + 1, size[axis]));
  for (let x = low[0]; x < end[0]; x++) {
    for (let y = low[1]; y < end[1]; y++) {
      if (walls?.subarray(indexOf(size, [x, y, low[2]]), indexOf(size, [x, y, end[2]])).includes(1))
        return true;
    }
  }
  return false;
}
