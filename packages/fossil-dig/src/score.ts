import type { Dig, Hit } from "@karakuri/core/records/dig";
import type { Cell, Grid, Puzzle } from "./puzzle.ts";

/** The cells of a grid that are not 0. */
export function filledCells(grid: Grid): (Cell & { value: number })[] {
  return grid.flatMap((row, y) => row.flatMap((value, x) => (value > 0 ? [{ x, y, value }] : [])));
}

/** What there is to find, each as the cells of which one must be dug deep enough. */
export function* targetsOf({ wall, items = [], expose = [] }: Puzzle): Generator<Cell[]> {
  for (const cell of expose) yield [cell];
  for (const mask of items) {
    const cells = filledCells(mask);
    for (let top = 0; top + mask.length <= wall.length; top++) {
      for (let left = 0; left + mask[0].length <= wall[0].length; left++)
        yield cells.map(({ x, y }) => ({ x: left + x, y: top + y }));
    }
  }
}

/** The depth at which a cell of a target counts. */
export function openDepth({ expose, reveal }: Puzzle): number {
  return expose ? 0 : reveal;
}

/** Plays hits by the plain rules, apart from the tables that the search uses. */
export function score(puzzle: Puzzle, hits: Hit[]): Pick<Dig, "cost" | "found" | "total" | "after"> {
  const tools = new Map(puzzle.tools.map((tool) => [tool.name, tool]));
  const after = puzzle.wall.map((row) => [...row]);
  const result = { cost: 0, found: 0, total: 0, after };
  for (const hit of hits) {
    const tool = tools.get(hit.tool);
    if (!tool) throw new Error(`unknown tool ${hit.tool}`);
    result.cost += tool.cost;
    for (const { x, y, value } of filledCells(tool.pattern)) {
      const row = after[hit.y + y - (tool.pattern.length >> 1)];
      const column = hit.x + x - (tool.pattern[0].length >> 1);
      if (row?.[column] !== undefined) row[column] = Math.max(0, row[column] - value);
    }
  }
  for (const cells of targetsOf(puzzle)) {
    result.total++;
    if (cells.some(({ x, y }) => after[y][x] <= openDepth(puzzle))) result.found++;
  }
  return result;
}
