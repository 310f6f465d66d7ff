import { checkLimit } from "@karakuri/core";
import { csvLine } from "@karakuri/table";
import { type Measure, measuresOf } from "../costs/costs.ts";
import { MOST_MATRIX_ROWS } from "../limits.ts";
import type { Network } from "../network.ts";
import { allNames, type Space } from "../places.ts";
import { AXES, type Distance, distanceOf } from "../weights.ts";

export const SAVED_VERSION = "2";

/** The larger unit that a measure may be saved in, for people to read. */
export const EVERYDAY_UNITS: Partial<Record<Measure, { name: string; size: number }>> = {
  seconds: { name: "minutes", size: 60 },
  metres: { name: "kilometres", size: 1000 },
};

/** Four decimals of those keep a tenth of a second, and of a metre. */
const EVERYDAY_STEPS = 1e4;

export const POSITION_HEADINGS: Record<Space, string[]> = {
  earth: ["lat", "lon"],
  plane: ["x", "y"],
  solid: ["x", "y", "z"],
};

/**
 * The costs as CSV, a line at a time: a labelled square for each measure, with its unit and the layout's version
 * in the corner. To the right of the first stand the places' positions, and any credit as a last heading.
 */
export function* toMatrixCsv({ places, costs }: Network, { everydayUnits = false } = {}): Generator<string> {
  checkLimit(places.count, MOST_MATRIX_ROWS, "places for a matrix");
  const { positions } = places;
  const names = allNames(places);
  for (const [block, { measure, weights }] of measuresOf(costs).entries()) {
    const unit = everydayUnits ? EVERYDAY_UNITS[measure] : undefined;
    const exact = distanceOf(weights);
    const distance: Distance = unit
      ? (from, to) => Math.round((EVERYDAY_STEPS * exact(from, to)) / unit.size) / EVERYDAY_STEPS
      : exact;
    const axes = block === 0 && positions ? POSITION_HEADINGS[positions.space] : [];
    const credit = block === 0 && costs.credit?.startsWith("©") ? [costs.credit] : [];
    if (block > 0) yield "\n";
    yield csvLine([
      `${unit?.name ?? measure} (tsp-ga matrix ${SAVED_VERSION})`,
      ...names,
      ...axes,
      ...credit,
    ]);
    for (const [from, name] of names.entries()) {
      const row = names.map((_, to) => (from === to ? 0 : distance(from, to)));
      const position = axes.map((_, axis) => positions?.coordinates[AXES * from + axis]);
      // Numbers need no quotes, and millions of them go far quicker without the question.
      const figures = [...row, ...position, ...credit.map(() => "")].join(",").replaceAll("Infinity", "inf");
      yield `${csvLine([name]).slice(0, -1)},${figures}\n`;
    }
  }
}
