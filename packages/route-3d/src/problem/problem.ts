import { InputError, pastLimit, quote } from "@karakuri/core";
import type { Routing } from "@karakuri/core/records/routing";
import { type Placement, type Point, showPoint, voxelCentre } from "@karakuri/voxel";

export const MAX_CUBE_SIDE = 256;
export const MAX_CELLS = MAX_CUBE_SIDE * MAX_CUBE_SIDE * MAX_CUBE_SIDE;
const MAX_PAIRS = 1_000_000;
const MAX_CLEARANCE_CELLS = 50;
const MAX_BEND_COST_CELLS = 10_000;

/** Numberlink: two lines pay for running side by side once it is for this many cells, a third for each. */
export const MIN_PARALLEL_CELLS = 5;
export const PARALLEL_CELLS_PER_POINT = 3;

/** Lengths are shown to this many digits below the size of a cell. */
const DIGITS_BELOW_CELL = 3;
/** A clearance of 0.3 with cells of 0.1 is three cells, whatever the division makes of it. */
const ROUNDING_NOISE = 1e-9;
/** Cables with no cost for a bend still take the straightest of their shortest ways. */
const TIE_BREAK_BEND_COST = 0.01;

/** Two cells to connect. */
export interface Pair {
  from: Point;
  to: Point;
  name?: string;
  /** Its line in the input, for messages. */
  line?: number;
  /** Set if a terminal lay just inside a wall's surface, and was moved to the open cell beside it. */
  isMoved?: boolean;
  /** Why it can have no route, if that was plain on reading it. */
  flaw?: string;
  /** The input's other columns. */
  properties?: Record<string, string>;
}

/** What a row says of its cable, beside the terminals. */
export interface CableShape {
  diameter?: number;
  bendRadius?: number;
  via: Point[];
  fromDirection?: Point;
  toDirection?: Point;
}

/** A row of the input, before its points are put in any grid. */
export interface PointRow {
  points: Point[];
  name?: string;
  line: number;
  shape?: CableShape;
  properties?: Record<string, string>;
}

/** A box of cells. */
export interface Room {
  size: Point;
  /** 1 for a wall and 0 for an open cell, at `(x * size[1] + y) * size[2] + z`. */
  walls?: Uint8Array;
  /** Where the cells lie in a model's own units and axes. */
  placement?: Placement;
}

export interface Problem extends Room {
  kind: Routing["kind"];
  name?: string;
  pairs: Pair[];
}

/** Lengths are in the units of the problem's `placement`, or else in cells. */
export interface RuleOptions {
  /** Whether every pair is required. The default is true for all but plain pairs. */
  all?: boolean;
  /** The gap to keep between a route and walls or other routes. */
  clearance?: number;
  /** The extra length that is worth going to save a bend. */
  bendCost?: number;
}

/** What an answer must do, in cells. */
export interface Rules {
  all: boolean;
  clearance: number;
  bendCost: number;
}

/** A rule that an answer breaks. */
export class Violation extends Error {}

export function rulesOf({ kind, placement }: Problem, options: RuleOptions): Rules {
  const scale = placement?.scale ?? 1;
  const inCells = (length: number, what: string, max: number): number => {
    if (length >= 0 && length / scale <= max) return length / scale;
    throw new InputError(
      `the ${what} is ${length}; expected 0 to ${roundLength(max * scale, scale)} (${max} cells)`,
    );
  };
  const bendCost = inCells(
    options.bendCost ?? (kind === "numberlink" ? 1 : 0),
    "bend cost",
    MAX_BEND_COST_CELLS,
  );
  return {
    all: kind === "maze" || kind === "numberlink" || (options.all ?? kind === "cables"),
    clearance: wholeCells(inCells(options.clearance ?? 0, "clearance", MAX_CLEARANCE_CELLS)),
    bendCost: kind === "cables" ? Math.max(bendCost, TIE_BREAK_BEND_COST) : bendCost,
  };
}

/** The whole cells that cover a length. */
export function wholeCells(cells: number): number {
  return Math.max(0, Math.ceil(cells - ROUNDING_NOISE));
}

/** Refuses a grid that is too large, before anything is allocated for it. */
export function checkSize(size: Readonly<Point>, line?: number): void {
  if (size.every((side) => Number.isInteger(side) && side > 0) && volumeOf(size) <= MAX_CELLS) return;
  const most = MAX_CELLS.toLocaleString("en");
  throw new InputError(`the grid is ${showSize(size)}; expected 1 to ${most} cells`, { line });
}

export function checkPairCount(count: number, line?: number): void {
  if (count > MAX_PAIRS) throw pastLimit(MAX_PAIRS, "pairs", { line });
}

export function volumeOf([x, y, z]: Readonly<Point>): number {
  return x * y * z;
}

export function isInside(size: Readonly<Point>, point: Readonly<Point>): boolean {
  return point.every((at, axis) => Number.isInteger(at) && at >= 0 && at < size[axis]);
}

/** A point's place in `walls`. */
export function indexOf(size: Readonly<Point>, [x, y, z]: Readonly<Point>): number {
  return (x * size[1] + y) * size[2] + z;
}

export function isOpen({ size, walls }: Room, point: Readonly<Point>): boolean {
  return isInside(size, point) && !walls?.[indexOf(size, point)];
}

export function roundLength(length: number, scale: number): number {
  const digits = DIGITS_BELOW_CELL - Math.floor(Math.log10(scale));
  return Number(length.toFixed(Math.min(Math.max(digits, 0), 100)));
}

/** A cell in the coordinates that the problem's author uses. */
export function userPoint(
  { kind, placement }: Pick<Problem, "kind" | "placement">,
  cell: Readonly<Point>,
): Point {
  if (placement) return voxelCentre(placement, cell).map((at) => roundLength(at, placement.scale)) as Point;
  return [cell[0], cell[1], cell[2] + (kind === "numberlink" ? 1 : 0)];
}

export function showCell(problem: Pick<Problem, "kind" | "placement">, cell: Readonly<Point>): string {
  return showPoint(userPoint(problem, cell));
}

export function showSize(size: Readonly<Point>): string {
  return size.join("x");
}

export const NOUNS: Record<Problem["kind"], string> = {
  pairs: "pair",
  maze: "route",
  numberlink: "line",
  cables: "cable",
};

/** `pair 3` or `cable "fan"`, given a position from 1. */
export function showPair(kind: Problem["kind"], pair: number, name?: string): string {
  return kind === "maze" ? "the route" : `${NOUNS[kind]} ${name === undefined ? pair : quote(name)}`;
}
