import type { MatrixRecord } from "@karakuri/core/records/matrix";
import { fromPlaces, type GivenPlace } from "@karakuri/places";
import { type MapOptions, mapCosts } from "@karakuri/places/map";
import { headOf, rowsOf } from "./road-matrix.ts";

export { InputError } from "@karakuri/core";
export type { MapOptions, MatrixRecord };

/**
 * The seconds and metres from each place to each other, along the streets of an OpenStreetMap extract.
 *
 * @param map The path of an `.osm.pbf` file.
 * @throws InputError that names each place that is off the map, or cut off from the others.
 */
export async function roadMatrix<Given extends GivenPlace>(
  given: readonly Given[],
  map: string,
  options: MapOptions = {},
): Promise<MatrixRecord> {
  const { places } = fromPlaces(given);
  const costs = await mapCosts(places, map, options);
  const [seconds, metres] = [costs.seconds, costs.metres].map((matrix) =>
    rowsOf(matrix).map((row) => [...row]),
  );
  return { ...headOf({ profile: options.profile ?? "car", places, costs }), seconds, metres };
}
