import type { NumberReader } from "@karakuri/table";
import type { Costs, Leg, Measure } from "./costs/costs.ts";
import type { Places, Space } from "./places.ts";
import { AXES, type Matrix } from "./weights.ts";

/** What an input holds: places, and the costs that it gives or implies. */
export interface Network {
  /** That of a record, which speaks of the file that it was made from. */
  name?: string;
  places: Places;
  costs: Costs;
  /** Legs that a TSPLIB file demands of every tour. */
  fixed?: Leg[];
  /** For those who read the carried columns of a sheet: the line of each place, and how it writes numbers. */
  sheet?: { lines: number[]; numbers: NumberReader };
}

/** Places on Earth, in geodesic metres, or points, in straight lines. */
export function networkAt(
  space: Space,
  coordinates: Float64Array,
  labels: Pick<Places, "names" | "properties"> = {},
): Network {
  return {
    places: { count: coordinates.length / AXES, positions: { space, coordinates }, ...labels },
    costs:
      space === "earth"
        ? { metres: { metric: "geodesic", coordinates } }
        : { cost: { metric: "euclidean", coordinates } },
  };
}

export function networkOfMatrix(matrix: Matrix, measure: Measure, names?: string[]): Network {
  return { places: { count: matrix.size, names }, costs: { [measure]: matrix } };
}
