import { type FilePosition, InputError } from "@karakuri/core";
import { sharedArray } from "@karakuri/runtime";

export const MAX_CELLS = 2 ** 27;

/** A dense matrix, stored row by row. */
export interface Matrix {
  rows: number;
  columns: number;
  /** On a `SharedArrayBuffer`, threads read it without a copy. */
  values: Float64Array;
}

export function shapeOf({ rows, columns }: Omit<Matrix, "values">): string {
  return `${rows} x ${columns}`;
}

export function checkSize(rows: number, columns: number, what: string, place: FilePosition = {}): void {
  if (Math.max(rows, 1) * Math.max(columns, 1) <= MAX_CELLS) return;
  const limit = MAX_CELLS.toLocaleString("en");
  throw new InputError(
    `${what} is ${shapeOf({ rows, columns })}; the limit is ${limit} cells, zeros included`,
    place,
  );
}

/** A matrix of zeros in shared memory. */
export function createMatrix(rows: number, columns: number): Matrix {
  return { rows, columns, values: sharedArray(Float64Array, rows * columns) };
}
