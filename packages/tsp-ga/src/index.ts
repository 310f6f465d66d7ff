export { InputError } from "@karakuri/core";
export type { Stop, Tour } from "@karakuri/core/records/tour";
export {
  fromMatrix,
  fromPlaces,
  fromPoints,
  type OsrmOptions,
  type ReadOptions,
  readNetwork as readProblem,
  toMatrixCsv,
} from "@karakuri/places";
export type { SearchOptions } from "@karakuri/runtime";
export { toGeoJson, toGpx, toKml } from "./formats/maps.ts";
export { readTour } from "./formats/read-tour.ts";
export { toCsv, toTsplibTour } from "./formats/write-tour.ts";
export { evaluateTour } from "./measure.ts";
export { NoTourError, type Problem, withDistance, withDrivingTimes, withMatrix } from "./problem.ts";
export { solveTour } from "./solve.ts";
export type { PlaceName, TourOptions } from "./terms.ts";
