import { counted, InputError } from "@karakuri/core";
import {
  findHeader,
  parseTable,
  type Row,
  type Table,
  type TableOptions,
  withoutTitle,
} from "@karakuri/table";
import type { Point } from "@karakuri/voxel";
import { checkPairCount } from "../problem.ts";
import { type Columns, findColumns } from "./columns.ts";

const SHAPES = {
  1: "x y z",
  2: "x1 y1 z1 x2 y2 z2, perhaps after a name",
};

export interface PointRow {
  points: Point[];
  name?: string;
  line: number;
}

export interface PointTable {
  rows: PointRow[];
  hasHeader: boolean;
  hasNames: boolean;
}

/** Reads a table with one or two points in each row. Without a header, a name may come first. */
export function parsePointTable(text: string, points: 1 | 2, options: TableOptions): PointTable {
  refuseTooManyRows(text);
  const table = parseTable(text, options);

  const headed = findHeader(table.rows, (row) => findColumns(row, points) !== undefined);
  const body = headed?.body ?? withoutTitle(table);
  if (body.length === 0) throw new InputError(`found no rows; expected ${SHAPES[points]}`);
  checkPairCount(body.length);
  const columns = (headed && findColumns(headed.header, points, body)) ?? columnsByPosition(body, points);
  const width = headed?.header.cells.length ?? 3 * points + (columns.name === undefined ? 0 : 1);
  const rows = body.map((row) => {
    const filled = row.cells.findLastIndex(Boolean) + 1;
    if (filled > width || (!headed && filled < width)) throw wrongWidth(row, filled, width, points);
    return readRow(table, row, columns);
  });
  return { rows, hasHeader: headed !== undefined, hasNames: columns.name !== undefined };
}

/** Splitting millions of rows only to refuse them would take long. Some rows may be titles or comments. */
function refuseTooManyRows(text: string): void {
  const filledLine = /\S[^\n]*/g;
  let lines = 0;
  while (filledLine.test(text)) lines++;
  checkPairCount(lines / 2);
}

function columnsByPosition(rows: Row[], points: number): Columns {
  const named = rows.filter(({ cells }) => cells.length === 3 * points + 1);
  const first = points === 2 && 2 * named.length > rows.length ? 1 : 0;
  return {
    coordinates: Array.from({ length: 3 * points }, (_, i) => first + i),
    name: first ? 0 : undefined,
  };
}

function wrongWidth({ line }: Row, found: number, wanted: number, points: 1 | 2): InputError {
  const hint = points === 2 && found === 3 ? " (two lists of points go in --from and --to)" : "";

  return new InputError(`found ${counted(found, "value")}; expected ${wanted}: ${SHAPES[points]}${hint}`, {
    line,
  });
}

function readRow({ numbers }: Table, row: Row, { coordinates, name }: Columns): PointRow {
  const points: Point[] = [];
  for (let first = 0; first < coordinates.length; first += 3) {
    const suffix = coordinates.length > 3 ? first / 3 + 1 : "";
    // Adding 0 turns -0 into 0.
    const read = (axis: number): number =>
      numbers.read(row, coordinates[first + axis], "xyz"[axis] + suffix) + 0;
    points.push([read(0), read(1), read(2)]);
  }
  return { points, name: (name !== undefined && row.cells[name]) || undefined, line: row.line };
}
