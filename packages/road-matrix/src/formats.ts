import type { Chunk } from "@karakuri/cli";
import { alignColumns, counted } from "@karakuri/core";
import { allNames, toMatrixCsv } from "@karakuri/places";
import type { Matrix } from "@karakuri/places/weights";
import { headOf, type RoadMatrix, rowsOf } from "./road-matrix.ts";

const [ZERO, POINT, COMMA] = Array.from("0.,", (mark) => mark.charCodeAt(0));
/** Room for nine digits, a tenth and a comma. */
const FIGURE_BYTES = 12;

/** The `matrix` record as a line of JSON, a row at a time. */
export function* jsonChunks(result: RoadMatrix): Generator<Chunk> {
  yield JSON.stringify(headOf(result)).slice(0, -1);
  for (const measure of ["seconds", "metres"] as const) {
    for (const [from, row] of rowsOf(result.costs[measure]).entries()) {
      yield from === 0 ? `,"${measure}":[[` : "],[";
      yield tenthsOf(row);
    }
    yield "]]";
  }
  yield "}\n";
}

/** A map's figures are whole tenths, whose digits come several times quicker than `JSON.stringify` finds them. */
function tenthsOf(row: Float64Array): Uint8Array {
  const bytes = new Uint8Array(row.length * FIGURE_BYTES);
  let at = bytes.length;
  for (let i = row.length - 1; i >= 0; i--) {
    let whole = Math.floor(row[i]);
    const tenth = Math.round(10 * (row[i] - whole));
    if (tenth > 0) {
      bytes[--at] = ZERO + tenth;
      bytes[--at] = POINT;
    }
    do {
      const rest = Math.floor(whole / 10);
      bytes[--at] = ZERO + whole - 10 * rest;
      whole = rest;
    } while (whole > 0);
    if (i > 0) bytes[--at] = COMMA;
  }
  return bytes.subarray(at);
}

export function csvLines(result: RoadMatrix): Generator<string> {
  return toMatrixCsv(result, { everydayUnits: true });
}

/** Names would make the columns too wide, so these go by the numbers of the rows. */
export function describeMatrix({ name, profile, places, costs }: RoadMatrix): string {
  const labels = allNames(places).map((label, place) =>
    costs.ferries[place] ? `${label} (by ferry)` : label,
  );
  const tableOf = (heading: string, matrix: Matrix, format: (value: number) => string): string =>
    alignColumns(
      [
        ["", heading, ...labels.map((_, to) => String(to + 1))],
        ...rowsOf(matrix).map((row, from) => [String(from + 1), labels[from], ...Array.from(row, format)]),
      ],
      "rlr",
    ).join("\n");
  const summary = `${counted(places.count, "place")} by ${profile}, from row to column, on empty roads`;
  return [
    tableOf("minutes", costs.seconds, (seconds) => (seconds / 60).toFixed(1)),
    tableOf("kilometres", costs.metres, (metres) => (metres / 1000).toFixed(2)),
    `${name === undefined ? "" : `${name}: `}${summary}\n${costs.credit}`,
  ].join("\n\n");
}
