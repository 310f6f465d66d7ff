import { Random } from "@karakuri/runtime";
import type { Cell, Course } from "./referee.ts";

export const RESOLUTION = 200;
const CABLES = 50;
/** Terminals keep this many cells apart, so that every clearance tried can be met. */
const TERMINAL_SPACING = 6;

const isWithin = (at: number, low: number, high: number): boolean => at >= low && at <= high;

/** Shapes that fill most of the grid, so that cables must go a long way round or through small holes. */
export const PARTS: Record<string, (cell: Cell) => boolean> = {
  ball: ([x, y, z]) => (x - 100) ** 2 + (y - 100) ** 2 + (z - 100) ** 2 <= 88 ** 2,
  ring: ([x, y, z]) => (Math.hypot(x - 100, z - 100) - 60) ** 2 + (y - 100) ** 2 <= 30 ** 2,
  case([x, y, z]) {
    const isInBox = (inset: number): boolean =>
      isWithin(x, 15 + inset, 184 - inset) &&
      isWithin(y, 15 + inset, 134 - inset) &&
      isWithin(z, 15 + inset, 184 - inset);
    const isShell = isInBox(0) && (!isInBox(3) || isWithin(x, 99, 101));
    const isWindow = isWithin(y, 50, 79) && (isWithin(z, 40, 69) || isWithin(x, 130, 159));
    return isShell && !isWindow;
  },
};

/** Fifty cables between random cells on the surface of a part. */
export function courseRound(isWall: (cell: Cell) => boolean): Course {
  const random = new Random(1);
  const terminals: Cell[] = [];
  while (terminals.length < 2 * CABLES) {
    const cell = [0, 1, 2].map(() => random.below(RESOLUTION));
    const touches = [0, 1, 2].some((axis) => [-1, 1].some((by) => isWall(cell.with(axis, cell[axis] + by))));
    if (isWall(cell) || !touches) continue;
    const isClose = (other: Cell): boolean =>
      other.every((at, axis) => Math.abs(at - cell[axis]) < TERMINAL_SPACING);
    if (!terminals.some(isClose)) terminals.push(cell);
  }
  const pairs = terminals.slice(0, CABLES).map((from, i): [Cell, Cell] => [from, terminals[CABLES + i]]);
  return { size: [RESOLUTION, RESOLUTION, RESOLUTION], pairs, isWall };
}
