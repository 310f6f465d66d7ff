import type { Point } from "@karakuri/voxel";
import { MAX_CELLS, type Room, volumeOf } from "./problem.ts";

/** A grid that is fitted to some points has up to this many cells along its longest side. */
const FITTED_SIDE = 200;
/** Cells to spare on each side, so that cables in one plane can cross. */
const SPARE_CELLS = 2;
const ROUND_STEPS = [1, 2, 5, 10];

/**
 * A grid round the terminals of cables that have no model, with cells of a round size in their units. It is
 * undefined where the points will serve as cells: whole, not negative, and in a grid that is not too large.
 */
export function fitOpenSpace(points: Point[]): Room | undefined {
  const [low, high] = [Math.min, Math.max].map((pick) =>
    [0, 1, 2].map((axis) => points.reduce((so, point) => pick(so, point[axis]), points[0][axis])),
  );
  const areWhole = points.every((point) => point.every(Number.isInteger));
  if (areWhole && Math.min(...low) >= 0 && volumeOf(high.map((at) => at + 1) as Point) <= MAX_CELLS) {
    return undefined;
  }
  const finest = Math.max(...high.map((at, axis) => at - low[axis])) / FITTED_SIDE || 1;
  const scale = roundUp(areWhole ? Math.max(1, finest) : finest);
  const first = low.map((at) => Math.round(at / scale) - SPARE_CELLS);
  return {
    size: high.map((at, axis) => Math.round(at / scale) + SPARE_CELLS - first[axis] + 1) as Point,
    placement: { scale, origin: first.map((cell) => (cell - 0.5) * scale) as Point, up: "y" },
  };
}

/** The next of 1, 2, 5, 10, 20 and so on. */
export function roundUp(length: number): number {
  const exponent = Math.floor(Math.log10(length));
  return ROUND_STEPS.map((step) => Number(`${step}e${exponent}`)).find((step) => step >= length) ?? length;
}
