import { InputError, quote } from "@karakuri/core";
import { findColumn, headerOf, type Layout, layOut, type Row, SPACES, type Table } from "@karakuri/table";
import type { Network } from "../../network.ts";
import { PlaceCollector } from "../collector.ts";
import { parseAngle } from "../columns/degrees.ts";
import { coordinateColumns } from "../columns/headings.ts";
import { headsIds, NAME, nameColumn } from "../columns/names.ts";
import { headsPairs, parsePair } from "../columns/pairs.ts";
import { positionReader } from "../columns/positions.ts";
import { SAMPLE_ITEMS, type Source } from "../columns/source.ts";
import { type ReadOptions, statedSpace } from "../options.ts";

/** How far below a heading such as `Location` to look for a position. */
const ROWS_TO_FIRST_PAIR = 100;

/** The row that heads a table's coordinates, if it has one. */
export function sheetHeader(table: Table, options: ReadOptions): Row | undefined {
  const { rows } = table;
  // A matrix may have places called X and Y, but then they head rows too.
  const labelsRows = ({ cells }: Row): boolean =>
    cells.length > 2 &&
    cells.length <= rows.length &&
    cells.slice(1).every((cell) => rows.some((row) => row.cells[0] === cell));
  const hasPairs = (heading: string, column: number): boolean =>
    headsPairs(heading) &&
    rows.slice(0, ROWS_TO_FIRST_PAIR).some(({ cells }) => parsePair(cells[column] ?? ""));
  return (
    headerOf(
      table,
      (row) => coordinateColumns(row.cells, statedSpace(options)) !== undefined && !labelsRows(row),
    ) ?? headerOf(table, ({ cells }) => cells.some(hasPairs))
  );
}

/**
 * Reads the places under a header.
 *
 * @param later Rows that follow those of the table.
 */
export function readSheet(table: Table, header: Row, options: ReadOptions, later: Iterable<Row[]>): Network {
  const isValue = (cell: string): boolean => (parseAngle(cell) ?? parsePair(cell)) !== undefined;
  const layout = layOut(table, { isHeader: (row) => row === header, isValue, isRagged: true });
  if (layout.rows.length === 0) throw new InputError("has a header but no places", { line: header.line });
  const fit = (row: Row): Row => fitToHeader(row, header, table.delimiter);
  const source = sourceOf(layout, header, layout.rows.slice(0, SAMPLE_ITEMS).map(fit));
  const positions = positionReader(source, statedSpace(options));
  if (!positions) throw source.fault("has no positions under its header");
  const name = layout.columns[nameColumn(source, positions.columns, options.nameColumn) ?? -1];
  const used = positions.columns.map((column) => layout.columns[column]);
  const carried = layout.others(name && !headsIds(name.heading) ? [...used, name] : used);

  const places = new PlaceCollector();
  const lines: number[] = [];
  function add(row: Row): void {
    const position = positions?.read(row);
    if (!position) return void places.drawnLines++;
    // Cells stay text, so that `007` and `1e3` come out as they went in.
    const cells = carried.map((column) => [column.name, column.text(row)]);
    places.add(position, name?.text(row) ?? "", cells.length > 0 ? Object.fromEntries(cells) : undefined);
    lines.push(row.line);
  }
  for (const row of layout.rows) add(fit(row));
  for (const rows of later) for (const row of rows) add(fit(row));
  return { ...places.finish(positions.space, table.onWarning), sheet: { lines, numbers: table.numbers } };
}

function sourceOf(layout: Layout, header: Row, sample: Row[]): Source<Row> {
  return {
    headings: header.cells,
    sample,
    field: (column, name) => layout.at(column, name),
    fault: (message, { line } = header) => new InputError(message, { line }),
  };
}

/** A row with too many cells has its coordinates out of place, unless it is a name with spaces among spaces. */
function fitToHeader(row: Row, header: Row, delimiter: string): Row {
  const surplus = row.cells.findLastIndex(Boolean) + 1 - header.cells.length;
  if (surplus <= 0) return row;
  if (delimiter === SPACES && header.cells.length === 3 && findColumn(header, NAME) === 0) {
    return { ...row, cells: [row.cells.slice(0, -2).join(" "), ...row.cells.slice(-2)] };
  }
  throw new InputError(
    `has ${header.cells.length + surplus} cells, but the header has ${header.cells.length}; quote a cell that holds ${quote(delimiter)}`,
    { line: row.line },
  );
}
