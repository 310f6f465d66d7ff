import { type FilePosition, InputError } from "@karakuri/core";

export const MOST_POINTS = 1_000_000;
export const MOST_MATRIX_ROWS = 5_000;
/** A table may have blank lines, titles and labels besides. */
export const MOST_LINES = 2 * MOST_POINTS;
export const MOST_CELLS = 26_000_000;
/** A GeoJSON point takes three, and its properties may hold more. */
export const MOST_JSON_OBJECTS = 5 * MOST_POINTS;
/** Beyond this a coordinate or cost leaves a double too few digits to tell tours apart. */
const GREATEST_VALUE = 1e15;

export function checkCoordinate(value: number, axis: string, place: FilePosition): number {
  if (Math.abs(value) <= GREATEST_VALUE) return value;
  throw new InputError(`${axis} is ${value}; expected -1e15 to 1e15`, place);
}

/** Infinity stands for "no way". */
export function checkCost(value: number, place: FilePosition): number {
  if ((value >= 0 && value <= GREATEST_VALUE) || value === Infinity) return value;
  throw new InputError(`a cost is ${value}; expected 0 to 1e15, or inf where there is no way`, place);
}

/** @param subject Says whose coordinates they are, where there is no line to point to. */
export function checkDegrees(lat: number, lon: number, place: FilePosition, subject = ""): void {
  if (!(Math.abs(lat) <= 90)) {
    const mayBeSwapped = Math.abs(lat) <= 180 && Math.abs(lon) <= 90;
    const hint = mayBeSwapped
      ? "are latitude and longitude swapped?"
      : "plane coordinates need the headings x and y";
    throw new InputError(`${subject}latitude is ${lat}; expected -90 to 90 (${hint})`, place);
  }
  if (!(Math.abs(lon) <= 180))
    throw new InputError(`${subject}longitude is ${lon}; expected -180 to 180`, place);
}
