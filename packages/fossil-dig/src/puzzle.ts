import { InputError, quote } from "@karakuri/core";
import type { Dig, DigTool } from "@karakuri/core/records/dig";

/** Rows from the top, all of one length. */
export type Grid = number[][];

export interface Cell {
  x: number;
  y: number;
}

/** The rules of a dig and what is wanted of it. The defaults are those of the original game. */
export interface Rules {
  /** What to keep least, once the plan finds all that it can. The default is `cost`. */
  goal?: Dig["goal"];
  /** The most that the plan may cost. */
  budget?: number;
  /** The default is a pick and a hammer. */
  tools?: DigTool[];
  /** The shapes to find, as rows of 1 and 0. The default is a square of 2 by 2. */
  items?: Grid[];
  /** Cells to dig down to depth 0, in place of a search for `items`. */
  expose?: Cell[];
  /** A cell shows what lies under it at this depth or less. The default is 1. */
  reveal?: number;
}

/** A wall with its rules, checked and with the defaults filled in. */
export type Puzzle = Pick<Dig, "goal" | "budget" | "wall" | "reveal" | "tools" | "items" | "expose">;

export const MAX_SIDE = 100;
export const MAX_DEPTH = 9;
export const MAX_SHAPE_SIDE = 9;
const MAX_TOOLS = 8;
const MAX_ITEMS = 32;
const MAX_COST = 1000;

const DEFAULT_REVEAL = 1;

const rowsOf = (...rows: string[]): Grid => rows.map((row) => Array.from(row, Number));

export const GAME_TOOLS: DigTool[] = [
  { name: "pick", cost: 1, pattern: rowsOf("010", "121", "010") },
  { name: "hammer", cost: 2, pattern: rowsOf("121", "222", "121") },
];

function checkWhole(value: number, what: string, min: number, max: number): void {
  if (!Number.isInteger(value) || value < min || value > max)
    throw new InputError(`${what} is ${value}; expected a whole number from ${min} to ${max}`);
}

function checkGrid(grid: Grid, what: string, maxSide: number, maxValue: number): void {
  checkWhole(grid.length, `the height of ${what}`, 1, maxSide);
  checkWhole(grid[0].length, `the width of ${what}`, 1, maxSide);
  if (grid.some((row) => row.length !== grid[0].length))
    throw new InputError(`the rows of ${what} differ in length`);
  for (const value of grid.flat()) checkWhole(value, `a cell of ${what}`, 0, maxValue);
}

function checkShape(shape: Grid, what: string, maxValue: number): void {
  checkGrid(shape, what, MAX_SHAPE_SIDE, maxValue);
  if (!shape.flat().some(Boolean)) throw new InputError(`${what} is all zeros`);
}

function checkTools(tools: DigTool[]): void {
  checkWhole(tools.length, "the number of tools", 1, MAX_TOOLS);
  for (const [index, { name, cost, pattern }] of tools.entries()) {
    const what = `the tool ${quote(name)}`;
    if (tools.findIndex((tool) => tool.name === name) < index) throw new InputError(`${what} is given twice`);
    checkWhole(cost, `the cost of ${what}`, 1, MAX_COST);
    checkShape(pattern, what, MAX_DEPTH);
    if (pattern.length % 2 === 0 || pattern[0].length % 2 === 0)
      throw new InputError(`${what} has no centre; pad its pattern with zeros to an odd width and height`);
  }
}

/** Empty rows and columns round a mask are no part of the item, and must not keep it from the wall's edge. */
function cropped(mask: Grid): Grid {
  const columns = mask[0].map((_, x) => mask.some((row) => row[x] > 0));
  const rows = mask.map((row) => row.some(Boolean));
  return mask
    .slice(rows.indexOf(true), rows.lastIndexOf(true) + 1)
    .map((row) => row.slice(columns.indexOf(true), columns.lastIndexOf(true) + 1));
}

function checkedItems(items: Grid[], wall: Grid): Grid[] {
  checkWhole(items.length, "the number of items", 1, MAX_ITEMS);
  for (const item of items) checkShape(item, "an item", 1);
  const masks = [...new Map(items.map(cropped).map((mask) => [mask.join("/"), mask])).values()];
  if (!masks.some((mask) => mask.length <= wall.length && mask[0].length <= wall[0].length))
    throw new InputError(`no item fits in a wall ${wall[0].length} wide and ${wall.length} high`);
  return masks;
}

function checkedCells(cells: Cell[], wall: Grid): Cell[] {
  const outside = cells.find(({ x, y }) => wall[y]?.[x] === undefined);
  if (outside) {
    const last = `${wall[0].length - 1},${wall.length - 1}`;
    throw new InputError(`the cell ${outside.x},${outside.y} is off the wall; expected 0,0 to ${last}`);
  }
  return [...new Map(cells.map(({ x, y }) => [`${x},${y}`, { x, y }])).values()];
}

export function makePuzzle(wall: Grid, rules: Rules): Puzzle {
  const { goal = "cost", budget, tools = GAME_TOOLS, reveal = DEFAULT_REVEAL } = rules;
  checkGrid(wall, "the wall", MAX_SIDE, MAX_DEPTH);
  checkTools(tools);
  checkWhole(reveal, "the depth that reveals", 0, MAX_DEPTH);
  if (budget !== undefined) checkWhole(budget, "the budget", 0, Number.MAX_SAFE_INTEGER);
  const sought = rules.expose
    ? { expose: checkedCells(rules.expose, wall) }
    : { items: checkedItems(rules.items ?? [rowsOf("11", "11")], wall) };
  return { goal, budget, wall, reveal, tools, ...sought };
}
