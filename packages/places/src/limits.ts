import { type FilePosition, InputError } from "@karakuri/core";

export const MOST_POINTS = 1_000_000;
export const MOST_MATRIX_ROWS = 5_000;
/** A table may have blank lines, titles and labels besides. */
export const MOST_LINES = 2 * MOST_POINTS;
export const MOST_CELLS = 26_000_000;
/** A GeoJSON point takes three, and its properties may hold more. */
export const MOST_JSON_OBJECTS = 5 * MOST_POINTS;
/** Writing JSON recurses. */
export const MOST_JSON_DEPTH = 100;
/** Beyond this a coordinate or cost leaves a double too few digits to tell tours apart. */
const GREATEST_VALUE = 1e15;

export function coordinateFault(value: number, axis: number): string | undefined {
  return Math.abs(value) <= GREATEST_VALUE ? undefined : `${"xyz"[axis]} is ${value}; expected -1e15 to 1e15`;
}

/** Infinity stands for "no way". */
export function checkCost(value: number, place: FilePosition): number {
  if ((value >= 0 && value <= GREATEST_VALUE) || value === Infinity) return value;
  throw new InputError(`a cost is ${value}; expected 0 to 1e15, or inf where there is no way`, place);
}

export function degreesFault(lat: number, lon: number): string | undefined {
  if (Math.abs(lat) <= 90)
    return Math.abs(lon) <= 180 ? undefined : `longitude is ${lon}; expected -180 to 180`;
  const mayBeSwapped = Math.abs(lat) <= 180 && Math.abs(lon) <= 90;
  const hint = mayBeSwapped
    ? "are latitude and longitude swapped?"
    : "plane coordinates need the headings x and y";
  return `latitude is ${lat}; expected -90 to 90 (${hint})`;
}
