import { InputError } from "@karakuri/core";
import type { UpAxis } from "@karakuri/core/records/model";
import { gridAxes, MAX_RESOLUTION, type Placement, type Point, TURNS } from "@karakuri/voxel";
import type { Cloud, PointVisitor } from "./shape.ts";

export const DEFAULT_RESOLUTION = 64;

/** Rounding noise, in voxels. */
const SLACK = 1e-4;

/** A box in a file's own units and axes. */
export interface Bounds {
  min: Point;
  max: Point;
}

export interface FitOptions {
  up: UpAxis;
  /** Void voxels to leave at the four sides and on top. */
  margin: number;
  resolution?: number;
}

/** A cube, and where it lies in a file's space. */
export interface Frame {
  resolution: number;
  placement: Placement;
}

/** The box round some points, each the centre of a cube of side `size`. Undefined if there is none. */
export function measure(forEach: (visit: PointVisitor) => void, size: number): Bounds | undefined {
  const box = Float64Array.of(Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity);
  forEach((x, y, z) => {
    box[0] = Math.min(box[0], x);
    box[1] = Math.min(box[1], y);
    box[2] = Math.min(box[2], z);
    box[3] = Math.max(box[3], x);
    box[4] = Math.max(box[4], y);
    box[5] = Math.max(box[5], z);
  });
  if (box[0] === Infinity) return undefined;
  const corner = (at: number, reach: number): Point => [
    box[at] + reach,
    box[at + 1] + reach,
    box[at + 2] + reach,
  ];
  return { min: corner(0, -size / 2), max: corner(3, size / 2) };
}

/** Scales a shape so that its longest side spans the cube, less the margins. */
export function fitByScaling(
  bounds: Bounds,
  { up, margin, resolution = DEFAULT_RESOLUTION }: FitOptions,
): Frame {
  const span = resolution - 2 * margin;
  if (span < 1) {
    throw new InputError(`a margin of ${margin} leaves no room at resolution ${resolution}; lower --margin`);
  }
  const longest = Math.max(...extents(bounds, up));
  return stand(bounds, longest / span || 1, { up, margin, resolution });
}

/** Keeps a file's voxels one for one, unless the resolution that was asked for is too small for that. */
export function fitVoxels(cloud: Cloud, bounds: Bounds, options: FitOptions): Frame {
  const { up, margin, resolution } = options;
  const own = ownFrame(cloud, options);
  if (own && standsIn(own, bounds, margin)) return own;
  const [width, height, depth] = extents(bounds, up).map((extent) => Math.round(extent / cloud.voxelSize));
  const needed = Math.max(width + 2 * margin, height + margin, depth + 2 * margin);
  if (resolution !== undefined && resolution < needed) return fitByScaling(bounds, options);
  if (needed > MAX_RESOLUTION) {
    throw new InputError(
      `the model is ${width} by ${height} by ${depth} voxels and needs resolution ${needed}; ` +
        `the limit is ${MAX_RESOLUTION} (--resolution ${MAX_RESOLUTION} shrinks it to fit)`,
    );
  }
  return stand(bounds, cloud.voxelSize, { up, margin, resolution: resolution ?? needed });
}

/** The file's own cube, turned upright. */
export function ownFrame(cloud: Cloud, { up, resolution = cloud.resolution }: FitOptions): Frame | undefined {
  if (!cloud.corner || resolution === undefined || resolution > MAX_RESOLUTION) return undefined;
  const { axes, signs } = TURNS[up];
  const origin: Point = [...cloud.corner];
  for (const [i, axis] of axes.entries()) if (signs[i] < 0) origin[axis] += resolution * cloud.voxelSize;
  return { resolution, placement: { scale: cloud.voxelSize, origin, up } };
}

/** Width, height and depth, once upright. */
function extents({ min, max }: Bounds, up: UpAxis): number[] {
  return TURNS[up].axes.map((axis) => max[axis] - min[axis]);
}

/** On the floor and in the middle. */
function stand(bounds: Bounds, scale: number, { up, margin, resolution }: Required<FitOptions>): Frame {
  const { axes, signs } = TURNS[up];
  const origin: Point = [0, 0, 0];
  for (const [i, extent] of extents(bounds, up).entries()) {
    const before = i === 1 ? 0 : spaceBefore(extent / scale, resolution, margin);
    origin[axes[i]] = (signs[i] > 0 ? bounds.min : bounds.max)[axes[i]] - signs[i] * before * scale;
  }
  return { resolution, placement: { scale, origin, up } };
}

/**
 * Centres a width on the nearest whole number of voxels, so that a symmetric shape stays so and keeps its size.
 * It rounds up where sticking out would take the margin, or make a thin plate three voxels thick.
 */
function spaceBefore(width: number, resolution: number, margin: number): number {
  const nearest = Math.round(width);
  const mayStickOut = nearest >= 2 && nearest + 2 <= resolution - 2 * margin;
  const voxels = mayStickOut ? nearest : Math.max(1, Math.ceil(width - SLACK));
  return Math.floor((resolution - voxels) / 2) + (voxels - width) / 2;
}

function standsIn({ resolution, placement }: Frame, { min, max }: Bounds, margin: number): boolean {
  return gridAxes(placement).every((coordinate, axis) => {
    const ends = [coordinate(...min), coordinate(...max)].map(Math.round);
    const low = Math.min(...ends);
    return (axis === 1 ? low === 0 : low >= margin) && Math.max(...ends) <= resolution - margin;
  });
}
