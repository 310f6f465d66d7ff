import { alignColumns, counted } from "@karakuri/core";
import { allNames, toMatrixCsv } from "@karakuri/places";
import type { Matrix } from "@karakuri/places/weights";
import { headOf, type RoadMatrix, rowsOf } from "./road-matrix.ts";

/** The `matrix` record as a line of JSON, a row at a time. */
export function* jsonChunks(result: RoadMatrix): Generator<string> {
  yield JSON.stringify(headOf(result)).slice(0, -1);
  for (const measure of ["seconds", "metres"] as const) {
    yield `,"${measure}":[`;
    for (const [from, row] of rowsOf(result.costs[measure]).entries())
      yield `${from > 0 ? "," : ""}${JSON.stringify(Array.from(row))}`;
    yield "]";
  }
  yield "}\n";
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
