import { InputError } from "@karakuri/core";
import {
  checkRowFits,
  findColumn,
  headerOf,
  type Layout,
  layOut,
  parseTable,
  type Row,
  SPACES,
  type Table,
} from "@karakuri/table";
import type { Network } from "../../network.ts";
import { PlaceCollector } from "../collector.ts";
import { hasDecimals, parseAngle } from "../columns/degrees.ts";
import { coordinateColumns } from "../columns/headings.ts";
import { headsIds, NAME, nameColumn } from "../columns/names.ts";
import { headsPairs, parsePair } from "../columns/pairs.ts";
import { positionReader } from "../columns/positions.ts";
import { SAMPLE_ITEMS, type Source } from "../columns/source.ts";
import { headsItsRows } from "../matrix/labels.ts";
import { type ReadOptions, statedSpace } from "../options.ts";

/** How far below a heading such as `Location` to look for a position. */
const ROWS_TO_FIRST_PAIR = 100;

/** The row that heads a table's coordinates, if it has one. */
export function sheetHeader(table: Table, options: ReadOptions): Row | undefined {
  const { rows } = table;
  const hasPairs = (heading: string, column: number): boolean =>
    headsPairs(heading) &&
    rows.slice(0, ROWS_TO_FIRST_PAIR).some(({ cells }) => parsePair(cells[column] ?? ""));
  const namesAxes = (row: Row): boolean =>
    coordinateColumns(row.cells, statedSpace(options)) !== undefined &&
    !row.cells.some(hasDecimals) &&
    !headsItsRows(row, rows);
  return headerOf(table, namesAxes) ?? headerOf(table, ({ cells }) => cells.some(hasPairs));
}

/** The table that a table's only column holds, as when CSV is pasted into a spreadsheet. */
export function pastedTable({ rows }: Table, options: ReadOptions): Table | undefined {
  if (rows.some(({ cells }) => cells.length > 1)) return undefined;
  const lines: string[] = [];
  for (const { cells, line } of rows) lines[line - 1] = cells[0];
  const table = parseTable(lines.join("\n"), options);
  return sheetHeader(table, options) && table;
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
  const spaced = spacedColumn(header, table);
  function fit(given: Row): Row {
    const row = withWordsJoined(given, header.cells.length, spaced);
    checkRowFits(row, header, table.delimiter);
    return row;
  }
  const source = sourceOf(layout, layout.header ?? header, layout.rows.slice(0, SAMPLE_ITEMS).map(fit));
  const positions = positionReader(source, options);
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

/** Among spaces a name falls into words. Its column is the one called so, or the only one besides the position. */
function spacedColumn(header: Row, { delimiter }: Table): number {
  if (delimiter !== SPACES) return -1;
  const axes = coordinateColumns(header.cells)?.axes.flat() ?? [];
  const others = [...header.cells.keys()].filter((column) => !axes.includes(column));
  return others.length === 1 ? others[0] : findColumn(header, NAME);
}

/** A row with any surplus of words joined in one column. A fraction among them is likelier a figure too many. */
function withWordsJoined(row: Row, width: number, column: number): Row {
  const count = row.cells.length - width + 1;
  if (column < 0 || count < 2) return row;
  const words = row.cells.slice(column, column + count);
  return words.some(hasDecimals)
    ? row
    : { ...row, cells: row.cells.toSpliced(column, count, words.join(" ")) };
}
