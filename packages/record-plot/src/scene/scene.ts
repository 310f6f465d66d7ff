import { type Box, boundingBox, type Grid, type Point } from "@karakuri/voxel";
import { seriesColour, type Theme } from "../drawing/theme.ts";

/** A box of cells, laid out as a `Grid` is, whose sides may differ. y is up. */
export interface Volume {
  size: Point;
  cells: Uint8Array;
}

export interface Cable {
  name: string;
  /** What to say of it when it is picked out. */
  detail: string;
  cells: Point[];
  /** Its true shape, if it does not keep to the centres of its cells. */
  tube?: Tube;
  /** The coordinates of its start and its end, in the part's units. */
  ends?: [string, string];
}

/** In cells, of which the one at x spans x to x + 1. */
export interface Tube {
  line: Point[];
  radius: number;
}

/** A ball in a cell. */
export interface Marker {
  at: Point;
  kind: "bot" | "fault";
}

/** What the isometric painter and the browser's 3D renderer both draw. */
export interface Scene {
  /** The cells to frame. The floor lies under them. */
  bounds: Box;
  /** Voxels, coloured by height. */
  matter?: Volume;
  /** Voxels that are yet to come, barely there. */
  ghost?: Volume;
  /** Voxels that let the cables behind them show. */
  walls?: Volume;
  cables?: Cable[];
  markers?: Marker[];
}

/** In cells. */
export const CABLE_RADIUS = 0.27;
export const TERMINAL_RADIUS = 0.43;

export function endRadiusOf({ radius }: Pick<Tube, "radius">): number {
  return Math.max(radius + TERMINAL_RADIUS - CABLE_RADIUS, 1.2 * radius);
}

/** A cable's centre line, by its ends and the points where it turns. */
export function lineOf({ cells, tube }: Cable): Point[] {
  const isStraight = (i: number): boolean =>
    cells[i].every((at, axis) => at - cells[i - 1][axis] === cells[i + 1][axis] - at);
  return (
    tube?.line ??
    cells
      .filter((_, i) => i === 0 || i === cells.length - 1 || !isStraight(i))
      .map((cell) => cell.map((at) => at + 0.5) as Point)
  );
}

/** From the scene towards the eye, to begin with. */
export const EYE: Point = [0.52, 0.5, 0.69];
/** From the scene towards the sun. */
export const SUN: Point = [-0.3, 1, 0.45];

export function volumeOf({ resolution, cells }: Grid): Volume {
  return { size: [resolution, resolution, resolution], cells };
}

export function sidesOf({ min, max }: Box): Point {
  return [max[0] - min[0] + 1, max[1] - min[1] + 1, max[2] - min[2] + 1];
}

/** The least box that stands on the floor and holds the grids' voxels, or the whole cube if they have none. */
export function boundsOf(...grids: Grid[]): Box {
  const boxes = grids.flatMap((grid) => boundingBox(grid) ?? []);
  const last = grids[0].resolution - 1;
  if (boxes.length === 0) return { min: [0, 0, 0], max: [last, last, last] };
  const least = (axis: number): number => Math.min(...boxes.map(({ min }) => min[axis]));
  const most = (axis: number): number => Math.max(...boxes.map(({ max }) => max[axis]));
  return { min: [least(0), 0, least(2)], max: [most(0), most(1), most(2)] };
}

/** The slab under a scene, as a box of cells whose top is at y = 0. */
export function floorOf(bounds: Box): Box & { thickness: number } {
  const longest = Math.max(...sidesOf(bounds));
  const margin = Math.ceil(longest / 12);
  const { min, max } = bounds;
  return {
    min: [min[0] - margin, 0, min[2] - margin],
    max: [max[0] + margin, 0, max[2] + margin],
    thickness: longest / 50,
  };
}

/** In cells. In a large scene a ball of one cell could not be seen. */
export function markerRadius(bounds: Box): number {
  return Math.max(0.45, Math.max(...sidesOf(bounds)) / 48);
}

export function markerColour({ kind }: Marker, theme: Theme): string {
  return kind === "fault" ? theme.ink : seriesColour(theme, 3);
}
