export {
  type Costs,
  type EarthDistance,
  type Leg,
  leadingCosts,
  straightCosts,
} from "./costs/costs.ts";
export { matchCosts } from "./costs/match.ts";
export { fetchCosts, type OsrmOptions } from "./costs/osrm.ts";
export { fromMatrix, fromPlaces, fromPoints, type GivenPlace, matrixOfRows } from "./from-values.ts";
export { MOST_MATRIX_ROWS } from "./limits.ts";
export { type Network, networkAt } from "./network.ts";
export {
  allNames,
  degreesOf,
  type Fields,
  findPlace,
  joinPlaces,
  listPlaces,
  nameOf,
  type Places,
  placeAt,
} from "./places.ts";
export { wordsOf } from "./read/columns/headings.ts";
export { NAME } from "./read/columns/names.ts";
export { parsePair } from "./read/columns/pairs.ts";
export { doubtAbout } from "./read/doubts.ts";
export { check, looksLikeJson, parseJson } from "./read/json/parse.ts";
export type { ReadOptions } from "./read/options.ts";
export { readNetwork } from "./read/read-network.ts";
export { type Entry, idsOf, looksLikeTsplib, numberLines, splitTsplib } from "./read/tsplib/entries.ts";
export { readTsplib } from "./read/tsplib/network.ts";
export { geoJsonOf } from "./write/geojson.ts";
export { gpxOf } from "./write/gpx.ts";
export { kmlOf } from "./write/kml.ts";
export { toMatrixCsv } from "./write/matrix.ts";
export {
  carriedFields,
  type MapRoute,
  type MapStop,
  oneLine,
  propertyOf,
  type RouteMap,
} from "./write/route-map.ts";
