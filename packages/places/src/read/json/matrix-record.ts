import { InputError, parseRecord, type RawRecord } from "@karakuri/core";
import { matrixSchema } from "@karakuri/core/records/matrix";
import { fromPlaces, matrixOfRows } from "../../from-values.ts";
import type { Network } from "../../network.ts";

export function fromMatrixRecord(record: RawRecord): Network {
  const { name, places, seconds, metres, credit } = parseRecord(matrixSchema, record);
  const count = places.length;
  const odd = [seconds, metres].find((rows) => rows.length !== count);
  if (odd) throw new InputError(`has ${odd.length} rows of costs; expected ${count}, one for each place`);
  const costs = { seconds: matrixOfRows(seconds), metres: matrixOfRows(metres), credit };
  const located = places.flatMap(({ name, lat, lon, properties }) =>
    lat === undefined || lon === undefined ? [] : [{ name, lat, lon, properties }],
  );
  if (located.length === count) return { name, places: fromPlaces(located).places, costs };
  const labels = {
    names: places.map((place) => place.name),
    properties: places.map((place) => place.properties),
  };
  return { name, places: { count, ...labels }, costs };
}
