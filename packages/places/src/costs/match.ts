import { counted, InputError, quote } from "@karakuri/core";
import type { Network } from "../network.ts";
import { allNames, listPlaces, nameOf, type Places } from "../places.ts";
import { AXES, type Distance, distanceOf, matrixWeights } from "../weights.ts";
import { type Costs, measuresOf } from "./costs.ts";

/** A position still counts as the same after a spreadsheet has rounded it to five decimals. */
const SAME_SPOT = { metres: 2, units: 1e-5 };

type Positions = NonNullable<Places["positions"]>;

/** The costs of some places, out of a matrix. One with labels or positions may have further places, in any order. */
export function matchCosts(places: Places, table: Network): Costs {
  const [own, saved] = [places.positions, table.places.positions];
  const rows =
    own && saved && own.space === saved.space
      ? rowsByPosition(places, table.places, own, saved)
      : rowsByName(places, table);
  const costs: Costs = { credit: table.costs.credit };
  for (const { measure, weights } of measuresOf(table.costs)) {
    const distance = distanceOf(weights);
    costs[measure] = matrixWeights((from, to) => distance(rows[from], rows[to]), rows.length);
  }
  return costs;
}

function straightLines({ space, coordinates }: Positions): Distance {
  return distanceOf({ metric: space === "earth" ? "lambert" : "euclidean", coordinates });
}

/** Costs belong to a position. The name only chooses among the rows at one. */
function rowsByPosition(places: Places, table: Places, own: Positions, saved: Positions): number[] {
  const coordinates = new Float64Array(AXES * (table.count + places.count));
  coordinates.set(saved.coordinates);
  coordinates.set(own.coordinates, saved.coordinates.length);
  const gap = straightLines({ space: own.space, coordinates });
  const tolerance = own.space === "earth" ? SAME_SPOT.metres : SAME_SPOT.units;
  const labels = allNames(table);
  const allRows = [...labels.keys()];
  const taken = new Set<number>();
  const rows = allNames(places).map((name, place) => {
    const gapTo = (row: number): number => gap(row, table.count + place);
    const near = allRows.filter((row) => gapTo(row) <= tolerance).sort((a, b) => gapTo(a) - gapTo(b));
    const namesakes = near.filter((row) => labels[row] === name);
    const row = namesakes.find((other) => !taken.has(other)) ?? namesakes[0] ?? near[0] ?? -1;
    taken.add(row);
    return row;
  });
  const lost = [...rows.keys()].filter((place) => rows[place] < 0);
  if (lost.length === 0) return rows;
  const moved = lost.filter((place) => labels.includes(nameOf(places, place)));
  throw new InputError(
    moved.length > 0
      ? `has ${listPlaces(places, moved)} at another position than the matrix has; make the matrix again`
      : `has ${listPlaces(places, lost)}, but the matrix has no row of that name or position`,
  );
}

function rowsByName(places: Places, table: Network): number[] {
  const names = allNames(places);
  const { names: labels, count } = table.places;
  // An id says only where a place stands in its own file, so it cannot pick a row of a larger matrix.
  const isNamed = names.every((_, place) => places.names?.[place]);
  if (!(labels && isNamed) && count !== names.length) {
    const lack = labels ? "each place needs a name" : "the matrix needs labels";
    throw new InputError(
      `has ${counted(names.length, "place")}, but the matrix has ${counted(count, "row")}; to match them, ${lack}`,
    );
  }
  // A matrix of places that had no names is labelled with their ids.
  const isNumbered =
    count === names.length && labels?.every((label, i) => label === String(i + 1) && !names.includes(label));
  if (!labels || isNumbered) return [...names.keys()];
  if (count === names.length && labels.every((label, i) => label === names[i])) {
    checkNamesakes(places, table.costs);
    return [...names.keys()];
  }
  const seen = new Set<string>();
  return names.map((name) => {
    const row = labels.indexOf(name);
    if (row < 0) throw new InputError(`has ${quote(name)}, but the matrix has no row of that name`);
    if (seen.has(name) || labels.lastIndexOf(name) !== row) throw unclear(name);
    seen.add(name);
    return row;
  });
}

/**
 * Places of one name take their rows in order, unless the costs say that two have changed places: of the two,
 * the one that lies farther from the other places should cost more to leave for them.
 */
function checkNamesakes(places: Places, costs: Costs): void {
  if (!places.positions) return;
  const line = straightLines(places.positions);
  const cost = distanceOf(measuresOf(costs)[0].weights);
  const lastCalled = new Map<string, number>();
  for (const [b, name] of allNames(places).entries()) {
    const a = lastCalled.get(name);
    lastCalled.set(name, b);
    if (a === undefined || line(a, b) === 0) continue;
    let agreement = 0;
    for (let other = 0; other < places.count; other++) {
      const term = (cost(a, other) - cost(b, other)) * (line(a, other) - line(b, other));
      if (other !== a && other !== b && Number.isFinite(term)) agreement += term;
    }
    if (agreement < 0) throw unclear(name);
  }
}

function unclear(name: string): InputError {
  return new InputError(`${quote(name)} names several places, so its row of the matrix is unclear`);
}
