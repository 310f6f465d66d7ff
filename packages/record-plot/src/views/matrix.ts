import { counted, InputError } from "@karakuri/core";
import { matrixSchema } from "@karakuri/core/records/matrix";
import { asTable } from "../drawing/table.ts";
import { makersOf } from "../map/chart.ts";
import { defineView, type Table } from "../view.ts";

/** A whole matrix is too wide to read, so the figure keeps the trips out from the first place. */
interface Trips {
  profile?: string;
  credit?: string;
  origin: string;
  rows: string[][];
}

const minutes = (seconds: number | null): string => (seconds === null ? "no way" : (seconds / 60).toFixed(1));
const kilometres = (metres: number | null): string => (metres === null ? "" : (metres / 1000).toFixed(2));

function tableOf({ rows }: Trips): Table {
  const figures = ["Min", "km"].map((heading) => ({ heading, numeric: true }));
  return { columns: [{ heading: "To" }, ...figures], rows: rows.map((cells) => ({ cells })) };
}

export const matrixView = defineView({
  schema: matrixSchema,
  scrolls: true,
  prepare([{ profile, credit, places, seconds, metres }]): Trips {
    const isSquare = (rows: unknown[][]): boolean =>
      [rows, ...rows].every(({ length }) => length === places.length);
    if (places.length === 0 || !isSquare(seconds) || !isSquare(metres))
      throw new InputError(
        "matrix record: expected places, and a row and a column of seconds and metres for each",
      );
    const rows = places.map(({ name }, i) => [name, minutes(seconds[0][i]), kilometres(metres[0][i])]);
    return { profile, credit, origin: places[0].name, rows: rows.slice(1) };
  },
  caption: ({ origin, rows, profile, credit }) => ({
    title: `From ${origin} to ${counted(rows.length, "place")}`,
    facts: [
      ["by", profile],
      ["map", makersOf(credit)],
    ],
  }),
  ...asTable(tableOf),
});
