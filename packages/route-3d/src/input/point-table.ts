import { counted, InputError } from "@karakuri/core";
import { type Column, type Layout, layOut, type Row, type Table, type Wanted } from "@karakuri/table";
import type { Point } from "@karakuri/voxel";
import { checkPairCount, type PointRow } from "../problem/problem.ts";
import { CableColumns } from "./cable-columns.ts";
import { findNames, findTerminals, numbersRows } from "./columns.ts";

const SHAPES = {
  1: "x y z",
  2: "x1 y1 z1 x2 y2 z2, perhaps after a name",
};

export interface PointTable {
  rows: PointRow[];
  hasHeader: boolean;
  hasNames: boolean;
  hasBendRadius: boolean;
}

export function wantedPoints(points: 1 | 2): Wanted {
  return { isHeader: (row) => findTerminals(row).length === points };
}

/** Reads a table with one or two points in each row. Without known headings, a name may come first. */
export function readPointTable(table: Table, points: 1 | 2): PointTable {
  const layout = layOut(table, wantedPoints(points));
  const { header, isKnown } = layout;
  if (layout.rows.length === 0) throw new InputError(`found no rows; expected ${SHAPES[points]}`);
  checkPairCount(layout.rows.length);
  const terminals = header && isKnown ? findTerminals(header) : terminalsByPosition(layout.rows, points);
  const coordinates = terminals.map((indices, end) =>
    indices.map((index, axis) => layout.at(index, "xyz"[axis] + (points === 2 ? end + 1 : ""))),
  );
  const cable =
    header && isKnown && points === 2
      ? new CableColumns(table, layout, header, coordinates[0][0])
      : undefined;
  const others = isKnown
    ? layout
        .others([...coordinates.flat(), ...(cable?.places ?? [])])
        .filter((column) => !numbersRows(layout, column))
    : [];
  const unused = others.filter((column) => column !== cable?.diameter && column !== cable?.bendRadius);
  const names = isKnown ? findNames(layout, unused) : namesByPosition(layout, terminals);
  const carried = others.filter((column) => column !== names);
  const rows = layout.rows.map((row): PointRow => {
    if (!isKnown) checkWidth(row, 3 * points + (names ? 1 : 0), points);
    return {
      // Adding 0 turns -0 into 0.
      points: coordinates.map((columns) => columns.map((column) => column.number(row) + 0) as Point),
      name: names?.text(row) || undefined,
      line: row.line,
      shape: cable?.read(row),
      properties:
        carried.length > 0
          ? Object.fromEntries(carried.map((column) => [column.name, column.text(row)]))
          : undefined,
    };
  });
  return {
    rows,
    hasHeader: isKnown,
    hasNames: names !== undefined,
    hasBendRadius: cable?.bendRadius !== undefined,
  };
}

function terminalsByPosition(rows: Row[], points: number): number[][] {
  const named = rows.filter(({ cells }) => cells.length === 3 * points + 1);
  const first = points === 2 && 2 * named.length > rows.length ? 1 : 0;
  return Array.from({ length: points }, (_, end) => [0, 1, 2].map((axis) => first + 3 * end + axis));
}

function namesByPosition(layout: Layout, [[first]]: number[][]): Column | undefined {
  return first > 0 ? layout.at(0, "name") : undefined;
}

function checkWidth({ cells, line }: Row, wanted: number, points: 1 | 2): void {
  const found = cells.findLastIndex(Boolean) + 1;
  if (found === wanted) return;
  const hint = points === 2 && found === 3 ? " (two lists of points go in --from and --to)" : "";
  throw new InputError(`found ${counted(found, "value")}; expected ${wanted}: ${SHAPES[points]}${hint}`, {
    line,
  });
}
