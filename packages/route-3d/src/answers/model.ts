import { InputError } from "@karakuri/core";
import type { ModelRecord } from "@karakuri/core/records/model";
import type { Routing } from "@karakuri/core/records/routing";
import { cellIndex, emptyGrid, MAX_RESOLUTION, type Model, modelToRecord } from "@karakuri/voxel";
import { placementOf } from "../grid/record.ts";
import { type Room, showSize } from "../problem/problem.ts";

/** The routes as a model, without the walls. It keeps its place, so an exported mesh fits the part. */
export function routesToModel(routing: Routing): ModelRecord {
  const { name, size, routes } = routing;
  const resolution = Math.max(...size);
  if (resolution > MAX_RESOLUTION) {
    throw new InputError(`the grid is ${showSize(size)}; a model's sides are at most ${MAX_RESOLUTION}`);
  }
  const grid = emptyGrid(resolution);
  for (const { cells } of routes) for (const cell of cells) grid.cells[cellIndex(grid, ...cell)] = 1;
  return modelToRecord({ ...grid, name, placement: placementOf(routing) });
}

/** A model as the walls of a problem. */
export function roomOfModel({ resolution, cells, placement }: Model): Room {
  return { size: [resolution, resolution, resolution], walls: cells, placement };
}
