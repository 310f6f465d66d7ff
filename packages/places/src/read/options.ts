import type { TableOptions } from "@karakuri/table";
import type { Stated } from "./columns/headings.ts";

export const INPUT_FORMATS = [
  "tsplib",
  "csv",
  "places",
  "points",
  "matrix",
  "geojson",
  "gpx",
  "kml",
] as const;

export interface ReadOptions extends Omit<TableOptions, "candidates"> {
  /** Found from the text if left out. `places` and `points` say what coordinates without a header are. */
  inputFormat?: (typeof INPUT_FORMATS)[number];
  /** The heading or field that names the places. Found from the headings and their cells if left out. */
  nameColumn?: string;
  /** Only places on Earth will do, so columns headed x and y hold longitude and latitude. */
  needsDegrees?: boolean;
}

export function statedSpace({ inputFormat }: ReadOptions): Stated {
  return inputFormat === "places" ? "earth" : inputFormat === "points" ? "plane" : undefined;
}
