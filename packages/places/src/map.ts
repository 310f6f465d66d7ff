// Costs along the streets of an OpenStreetMap extract. It reads files, so it is kept out of the main entry.
import { checkLimit, InputError, quote } from "@karakuri/core";
import { boxAround, type Fault, OffRoadError, openRoads, type Roads } from "@karakuri/roads";
import {
  DEFAULT_MAX_SNAP_METRES,
  FAR_SNAP_METRES,
  OSM_CREDIT,
  OSM_LICENCE_URL,
  type RoadOptions,
} from "@karakuri/roads/options";
import type { Costs, Leg, StreetLegs } from "./costs/costs.ts";
import { MOST_MATRIX_ROWS } from "./limits.ts";
import { degreesOf, nameOf, type Places } from "./places.ts";
import { AXES, type Matrix } from "./weights.ts";

/** Of the diagonal round the routes: how much further the streets in view reach. */
const VIEW_MARGIN = 0.3;
/** About 100 m, so that even one place has some streets round it. */
const LEAST_VIEW_DEGREES = 0.001;
/** A message names this many places of each kind. */
const MOST_NAMED = 30;

export interface MapOptions extends RoadOptions {
  onWarning?: (message: string) => void;
}

export interface MapCosts extends Costs {
  seconds: Matrix;
  metres: Matrix;
  /** Row by row: 1 where the route takes a ferry. */
  ferries: Uint8Array;
}

/** @throws InputError that names each place that is off the map, or cut off from the others. */
export async function mapCosts(places: Places, path: string, options: MapOptions = {}): Promise<MapCosts> {
  const degrees = degreesOf(places, "--map");
  const size = places.count;
  checkLimit(size, MOST_MATRIX_ROWS, "places for --map");
  const positions = Array.from({ length: size }, (_, i) => ({
    lat: degrees[AXES * i],
    lon: degrees[AXES * i + 1],
  }));
  const roads = await openRoads(path, positions, options).catch((error) => {
    throw error instanceof OffRoadError
      ? new InputError(describeFaults(places, error.faults, options))
      : error;
  });
  const far = roads.snaps
    .map(({ metres }, index) => ({ index, metres }))
    .filter(({ metres }) => metres > FAR_SNAP_METRES);
  if (far.length > 0)
    options.onWarning?.(`far from a street, and routed from the nearest: ${listWithGaps(places, far)}`);
  const { seconds, metres, sails } = await roads.table();
  return {
    seconds: { metric: "matrix", matrix: seconds, size },
    metres: { metric: "matrix", matrix: metres, size },
    ferries: sails,
    credit: `${OSM_CREDIT} (ODbL): ${OSM_LICENCE_URL}`,
    followStreets: (legs) => followStreets(roads, legs),
  };
}

async function followStreets(roads: Roads, pairs: Leg[]): Promise<StreetLegs> {
  const legs = await roads.legs(pairs);
  const corners = roads.snaps.flatMap(({ lat, lon }) =>
    [-LEAST_VIEW_DEGREES, LEAST_VIEW_DEGREES].map((step) => [lon + step, lat + step]),
  );
  const view = boxAround([...corners, ...legs.flatMap(({ line }) => line)], VIEW_MARGIN);
  return {
    legs: legs.map(({ line, sails }) => (sails ? { ferry: true, line } : { line })),
    streets: roads.streets(view),
  };
}

function describeGap(metres: number): string {
  return metres < 1000 ? `${Math.round(metres)} m` : `${(metres / 1000).toFixed(1)} km`;
}

function listWithGaps(places: Places, found: { index: number; metres: number }[]): string {
  const named = found.slice(0, MOST_NAMED).map(({ index, metres }) => {
    const name = quote(nameOf(places, index));
    return metres < Infinity ? `${name} (${describeGap(metres)})` : name;
  });
  return named.join(", ") + (found.length > named.length ? ` and ${found.length - named.length} more` : "");
}

function describeFaults(places: Places, faults: Fault[], options: MapOptions): string {
  const { profile = "car", avoid = [], maxSnapMetres = DEFAULT_MAX_SNAP_METRES } = options;
  const without = avoid.length > 0 ? ` with --avoid ${avoid.join(",")}` : "";
  const kinds = {
    swapped: "outside the map, but on it with latitude and longitude swapped",
    outside: "outside the map",
    far: `farther from a street than the ${describeGap(maxSnapMetres)} of --max-snap`,
    unreachable: `unreachable from the other places by ${profile}${without}`,
  };
  return Object.entries(kinds)
    .flatMap(([kind, words]) => {
      const found = faults.filter(({ reason, fitsSwapped }) => (fitsSwapped ? "swapped" : reason) === kind);
      // How far off the other network lies is no help.
      const shown = kind === "unreachable" ? found.map(({ index }) => ({ index, metres: Infinity })) : found;
      return found.length > 0 ? `${words}: ${listWithGaps(places, shown)}` : [];
    })
    .join("; ");
}
