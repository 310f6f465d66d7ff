// Few cases share a measurement exactly, so it tells something only as one of a few ranges.
import { type Column, looksNumeric, type Row } from "@karakuri/table";

/** A column with no more different numbers than this is a list of categories. */
const MAX_NUMBERED_CATEGORIES = 12;
/** Whole numbers that come this often, on average, may be codes, and have enough rows each to learn from. */
const ROWS_PER_CODE = 10;
/** The other cells, such as `NA`, stay categories. */
const LEAST_NUMERIC_SHARE = 0.75;

/** Where to cut a column into ranges that hold about as many rows each; or undefined if it holds no measurements. */
export function cutsOf(column: Column, rows: Row[]): number[] | undefined {
  const filled = rows.filter((row) => column.text(row) !== "");
  const numeric = filled.filter((row) => looksNumeric(column.text(row)));
  if (numeric.length < LEAST_NUMERIC_SHARE * filled.length) return undefined;
  const different = new Set(numeric.map((row) => column.text(row))).size;
  if (different <= MAX_NUMBERED_CATEGORIES) return undefined;
  const values = Float64Array.from(numeric, (row) => column.number(row)).sort();
  if (values.every(Number.isInteger) && values.length >= ROWS_PER_CODE * different) return undefined;

  // Sturges' rule gives the number of ranges.
  const size = values.length / (Math.ceil(Math.log2(values.length)) + 1);
  const cuts: number[] = [];
  let start = 0;
  for (let i = 1; i < values.length; i++) {
    if (values[i] === values[i - 1] || Math.min(i - start, 2 * (values.length - i)) < size) continue;
    cuts.push(values[i]);
    start = i;
  }
  return cuts.length > 0 ? cuts : undefined;
}

/** The name of the range that holds a value. A cut belongs to the range above it. */
export function rangeOf(value: number, cuts: number[]): string {
  const above = cuts.findIndex((cut) => value < cut);
  if (above < 0) return `${cuts.at(-1)} or more`;
  return above === 0 ? `under ${cuts[0]}` : `${cuts[above - 1]} to ${cuts[above]}`;
}
