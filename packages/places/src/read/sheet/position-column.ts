import { InputError, quote } from "@karakuri/core";
import { findHeader, headingKey, type Row, type Table } from "@karakuri/table";

const NUMBER = String.raw`([-+]?\d+(?:\.\d+)?(?:e[-+]?\d+)?)`;
const PAIR = new RegExp(String.raw`^[([]?\s*${NUMBER}\s*[,\s]\s*${NUMBER}\s*[)\]]?$`, "i");
const WELL_KNOWN_TEXT = new RegExp(
  String.raw`^(?:SRID=4326;)?POINT ?Z? ?\(${NUMBER} ${NUMBER}(?: \S+)?\)$`,
  "i",
);

/** A way to keep a whole position in one cell. */
interface Notation {
  heading: RegExp;
  cell: RegExp;
  axes: [string, string];
  example: string;
}

const NOTATIONS: Notation[] = [
  {
    heading: /^(?:wkt|(?:the)?geom(?:etry)?|location|point|coord(?:inate)?s?)$/,
    cell: WELL_KNOWN_TEXT,
    axes: ["lon", "lat"],
    example: "POINT (139.77 35.68)",
  },
  {
    heading: /^(?:lat(?:itude)?(?:lon|lng|long|longitude)|gps|location|coord(?:inate)?s|緯度経度|座標)$/,
    cell: PAIR,
    axes: ["lat", "lon"],
    example: "35.68, 139.77",
  },
  {
    heading: /^(?:(?:lon|lng|long|longitude)lat(?:itude)?|経度緯度)$/,
    cell: PAIR,
    axes: ["lon", "lat"],
    example: "139.77, 35.68",
  },
];

/** If a column holds whole positions, as map apps and GIS tools save them, the table with it split in two. */
export function splitPositionColumn(table: Table): Table | undefined {
  for (const notation of NOTATIONS) {
    const isHeading = (cell: string): boolean => notation.heading.test(headingKey(cell));
    const { header, body = [] } = findHeader(table.rows, ({ cells }) => cells.some(isHeading)) ?? {};
    const holdsPositions = (heading: string, column: number): boolean =>
      isHeading(heading) && body.some(({ cells }) => notation.cell.test(cells[column] ?? ""));
    const column = header?.cells.findIndex(holdsPositions) ?? -1;
    if (!header || column < 0) continue;
    const split = ({ cells, line }: Row, halves: string[]): Row => ({
      cells: cells.toSpliced(column, 1, ...halves),
      line,
    });
    const rows = body.map((row) => split(row, halvesOf(row, column, notation)));
    return { ...table, rows: [split(header, notation.axes), ...rows] };
  }
  return undefined;
}

function halvesOf({ cells, line }: Row, column: number, { cell: pattern, example }: Notation): string[] {
  const cell = cells[column] ?? "";
  // Whether an empty one is a fault, or a row of totals, is for the sheet's reader to say.
  const halves = cell === "" ? ["", ""] : pattern.exec(cell)?.slice(1, 3);
  if (halves) return halves;
  throw new InputError(`the position is ${quote(cell)}; expected one like ${example}`, { line });
}
