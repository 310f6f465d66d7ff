import fc from "fast-check";
import { cellPoint, emptyGrid, type Grid } from "../grid.ts";

/** Small grids, from nearly empty to nearly full. */
export const anyGrid = fc
  .tuple(
    fc.integer({ min: 1, max: 7 }),
    fc.integer({ min: 0, max: 10 }),
    fc.infiniteStream(fc.noBias(fc.nat(9))),
  )
  .map(([resolution, density, draws]): Grid => {
    const grid = emptyGrid(resolution);
    for (let i = 0; i < grid.cells.length; i++) grid.cells[i] = Number(draws.next().value < density);
    return grid;
  });

export function fullPoints(grid: Grid) {
  return [...grid.cells.keys()].filter((i) => grid.cells[i]).map((i) => cellPoint(grid, i));
}
