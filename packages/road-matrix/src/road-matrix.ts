import type { MatrixRecord } from "@karakuri/core/records/matrix";
import { type Places, placeAt } from "@karakuri/places";
import type { MapCosts } from "@karakuri/places/map";
import type { Matrix } from "@karakuri/places/weights";

/** A `matrix` record with its figures still in flat arrays. */
export interface RoadMatrix {
  name?: string;
  profile: string;
  places: Places;
  costs: MapCosts;
}

/** All of the record but its rows. */
export function headOf({
  name,
  profile,
  places,
  costs,
}: RoadMatrix): Omit<MatrixRecord, "seconds" | "metres"> {
  return {
    type: "matrix",
    name,
    profile,
    credit: costs.credit,
    places: Array.from({ length: places.count }, (_, place) => ({
      ...placeAt(places, place),
      ferry: costs.ferries[place] ? true : undefined,
      properties: places.properties?.[place],
    })),
  };
}

export function rowsOf({ matrix, size }: Matrix): Float64Array[] {
  return Array.from({ length: size }, (_, from) => matrix.subarray(from * size, (from + 1) * size));
}
