import { counted, InputError, quote } from "@karakuri/core";
import { cityCount, distanceOf, tabulate } from "./distance.ts";
import { allNames, degreesOf, type Problem } from "./problem.ts";

export const EARTH_DISTANCES = ["geodesic", "hubeny"] as const;

/** Returns the problem with metres by a chosen formula as its costs. */
export function withDistance(problem: Problem, metric: (typeof EARTH_DISTANCES)[number]): Problem {
  return { ...problem, unit: "m", costs: { metric, coordinates: degreesOf(problem, "--distance") } };
}

/** Returns the problem with the costs of a matrix. A labelled one may have further places, in any order. */
export function withMatrix(problem: Problem, table: Problem): Problem {
  const size = cityCount(problem.costs);
  const rows = matchRows(problem, table);
  const distance = distanceOf(table.costs);
  const matrix = tabulate((from, to) => distance(rows[from], rows[to]), size);
  return { ...problem, unit: table.unit, costs: { metric: "matrix", matrix, size } };
}

function matchRows(problem: Problem, table: Problem): number[] {
  const names = allNames(problem);
  const labels = table.names;
  const rowCount = cityCount(table.costs);
  // An id says only where a place stands in its own file, so it cannot pick a row of a larger matrix.
  const isNamed = names.every((_, place) => problem.names?.[place]);
  if (!(labels && isNamed) && rowCount !== names.length) {
    const lack = labels ? "each place needs a name" : "the matrix needs labels";
    throw new InputError(
      `has ${counted(names.length, "place")}, but the matrix has ${counted(rowCount, "row")}; to match them, ${lack}`,
    );
  }
  if (!labels || (rowCount === names.length && labels.every((label, i) => label === names[i])))
    return [...names.keys()];
  const seen = new Set<string>();
  return names.map((name) => {
    const row = labels.indexOf(name);
    if (row < 0) throw new InputError(`has ${quote(name)}, but the matrix has no row of that name`);
    if (seen.has(name) || labels.lastIndexOf(name) !== row) {
      throw new InputError(`${quote(name)} names several places, so its row of the matrix is unclear`);
    }
    seen.add(name);
    return row;
  });
}
