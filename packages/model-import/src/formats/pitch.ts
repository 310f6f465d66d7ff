import { MAX_RESOLUTION } from "@karakuri/voxel";

/** Centres are saved rounded, so one may be this share of a voxel out. */
const TOLERANCE = 0.02;
/** The points of a scan lie on a lattice too, that of their last digit, but few are side by side on it. */
const LEAST_JOINED_SHARE = 0.9;
/** Fewer points may be evenly spaced by chance. */
const LEAST_POINTS = 8;

/** The side of the voxels, if some points are the centres of a model's voxels in its own units. */
export function findPitch(points: Float64Array): number | undefined {
  if (points.length < 3 * LEAST_POINTS) return undefined;
  const levels = [0, 1, 2].map((axis) => levelsOf(points, axis));
  if (levels.some(({ length }) => length > MAX_RESOLUTION)) return undefined;
  const gap = Math.min(...levels.flatMap((values) => values.slice(1).map((value, i) => value - values[i])));
  const span = Math.max(...levels.map((values) => values[values.length - 1] - values[0]));
  const side = Math.round(span / gap) + 1;
  if (span === 0 || side > MAX_RESOLUTION) return undefined;
  const pitch = span / (side - 1);
  const placeOf = (value: number, axis: number): number => (value - levels[axis][0]) / pitch;
  const isWhole = (place: number): boolean => Math.abs(place - Math.round(place)) <= TOLERANCE;
  if (!levels.every((values, axis) => values.every((value) => isWhole(placeOf(value, axis)))))
    return undefined;
  // A spare layer keeps one row's end from meeting the next one's start.
  const strides = [(side + 1) ** 2, side + 1, 1];
  const cells = new Int32Array(points.length / 3);
  for (let i = 0; i < points.length; i++) {
    cells[Math.floor(i / 3)] += strides[i % 3] * Math.round(placeOf(points[i], i % 3));
  }
  return joinedShare(cells, strides) >= LEAST_JOINED_SHARE ? pitch : undefined;
}

/** The different values on an axis, in order. It gives up once they are more than any model has. */
function levelsOf(points: Float64Array, axis: number): number[] {
  const values = new Set<number>();
  for (let i = axis; i < points.length && values.size <= MAX_RESOLUTION; i += 3) values.add(points[i]);
  return [...values].sort((a, b) => a - b);
}

function joinedShare(cells: Int32Array, strides: number[]): number {
  const full = new Uint8Array(strides[0] * strides[1]);
  for (const cell of cells) full[cell] = 1;
  const joined = cells.filter((cell) => strides.some((stride) => full[cell + stride] || full[cell - stride]));
  return joined.length / cells.length;
}
