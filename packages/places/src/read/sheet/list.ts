import { InputError, pastLimit, quote } from "@karakuri/core";
import { layOut, looksNumeric, type Row, SPACES, type Table, TOP_ROWS } from "@karakuri/table";
import type { Network } from "../../network.ts";
import { AXES } from "../../weights.ts";
import { PlaceCollector } from "../collector.ts";
import { hasDecimals, looksLikeDegrees } from "../columns/degrees.ts";
import { coordinateColumns } from "../columns/headings.ts";
import { coordinateReader } from "../columns/positions.ts";
import { type Field, SAMPLE_ITEMS, type Source } from "../columns/source.ts";
import { type ReadOptions, statedSpace } from "../options.ts";

const SAMPLE_ROWS = 20;
const COORDINATE = String.raw`([-+−]?\d+(?:[.,]\d+)?(?:[°º][\d.'"′″]*)?(?:,? ?[NSEW])?)`;
const NAME_THEN_PAIR = new RegExp(String.raw`^(.+?)[:,]? \(?${COORDINATE},? ${COORDINATE}\)?$`);
const PAIR_THEN_NAME = /^([-+−]?\d+\.\d+), ([-+−]?\d+\.\d+) (\D.*)$/;

/** Whether the lines of a list have names, and where. */
interface Naming {
  isNamed: boolean;
  endsInName: boolean;
}

const isCoordinate = (cell: string): boolean => looksNumeric(cell) || looksLikeDegrees(cell);
const isAngle = (cell: string): boolean => !looksNumeric(cell) && looksLikeDegrees(cell);
const holdsDegrees = (cell: string): boolean =>
  isAngle(cell) || cell.split(/[ ()]/).some((word) => hasDecimals(word) || word.includes("°"));

/**
 * Reads lines of a name and two coordinates, with no header. The name may have spaces, come last or be left out.
 * Unless the user says otherwise, coordinates beside names are degrees.
 *
 * @param later Rows that follow those of the table.
 */
export function readList(table: Table, options: ReadOptions, later: Iterable<Row[]>): Network {
  const stated = statedSpace(options);
  const lines = linesOf(table, options);
  const isNamed = lines.some(({ cells }) => cells.length > 2 || !isCoordinate(cells[0]));
  // One line alone with its name last is likelier an id, a latitude and a bad longitude.
  const endsInName = 2 * lines.filter(({ cells }) => nameIsLast(cells)).length > lines.length;
  const fit = (row: Row): Row => toNameAndPair(row, table.delimiter, { isNamed, endsInName });
  const rows = lines.map(fit);
  if (!stated && isNamed) checkNames(rows);
  if (!stated && endsInName) checkOrderIsClear(table);
  const isEarth = isNamed || rows[0].cells.slice(1).some(isAngle);
  const space = stated ?? (isEarth ? "earth" : "plane");
  const positions = coordinateReader(sourceOf(table), space, [1, 2]);

  const places = new PlaceCollector();
  const add = (row: Row): void => places.add(positions.read(row) ?? [], row.cells[0]);
  for (const row of rows) add(row);
  for (const batch of later) for (const row of batch) add(fit(regrouped(row, table.delimiter)));
  const network = places.finish(space, table.onWarning);
  if (!stated && !isEarth && mayBeDegrees(network)) {
    throw new InputError(
      "has pairs that may be lat lon or x y; add a header, or give --input-format places or --input-format points",
    );
  }
  return network;
}

/** A header that names no coordinates leaves their order unknown, unless the user vouches for it. */
function linesOf(table: Table, options: ReadOptions): Row[] {
  const aligned = { ...table, rows: table.rows.map((row) => regrouped(row, table.delimiter)) };
  const { rows, header } = layOut(aligned, { isValue: holdsDegrees, mayBeCounted: true });
  const isVouchedFor = options.header === "yes" || statedSpace(options) !== undefined;
  if (!rows.slice(0, SAMPLE_ROWS).some(hasPair) || (header && !isVouchedFor)) {
    checkNoLateHeader(table);
    const { cells, line } = header ?? table.rows[0];
    throw new InputError(
      `found ${quote(cells.join(table.delimiter))}; each place needs coordinates, as addresses are not looked up: add columns lat and lon, or x and y`,
      { line },
    );
  }
  if (options.nameColumn !== undefined)
    throw new InputError("has no header with lat and lon, or x and y, which --name-column needs");
  return rows;
}

function checkNoLateHeader({ rows }: Table): void {
  const late = rows.slice(TOP_ROWS, SAMPLE_ITEMS).find(({ cells }) => coordinateColumns(cells));
  if (late) throw pastLimit(TOP_ROWS - 1, "rows above its header", { line: late.line });
}

/**
 * A line with its name in one cell, and each coordinate in another. As people type one, a name falls into words,
 * and a pair copied from a map has a comma or hemispheres of its own: `Big Ben: 51.5007° N, 0.1246° W`.
 */
function regrouped(row: Row, delimiter: string): Row {
  const { cells, line } = row;
  if (cells.length <= 3 && cells.slice(-2).every(looksNumeric)) return row;
  // Between delimiters, three cells or more are columns, which only hemispheres may join.
  const filled = cells.filter(Boolean);
  if (delimiter !== SPACES && filled.length > 2 && !/^[NSEW]$/.test(filled[filled.length - 1])) return row;
  const text = filled.join(delimiter === SPACES ? " " : ", ").replace(/\s+/g, " ");
  const [, name, first, second] = NAME_THEN_PAIR.exec(text) ?? [];
  if (!name) return { cells: PAIR_THEN_NAME.exec(text)?.slice(1) ?? cells, line };
  // `Pier 39,37.75` has lost its longitude.
  const isShort = delimiter !== SPACES && /^\d+$/.test(first) && !/^[-+]?\d+$/.test(second);
  if (isShort || holdsDegrees(name)) return row;
  return { cells: [name, first.replace(", ", " "), second.replace(", ", " ")], line };
}

function sourceOf({ numbers }: Table): Source<Row> {
  const fault = (message: string, row?: Row): InputError => new InputError(message, { line: row?.line });
  // The columns are those of `toNameAndPair`, not of the file, so errors give only the line.
  function field(column: number, name: string): Field<Row> {
    const error = (row: Row, expected: string): InputError =>
      fault(`${name} is ${quote(row.cells[column])}; expected ${expected}`, row);
    const number = (row: Row): number => {
      const value = numbers.parse(row.cells[column], row.line);
      if (Number.isFinite(value)) return value;
      throw error(row, "a number");
    };
    return { text: ({ cells }) => cells[column], number, error };
  }
  return { headings: ["", "", ""], sample: [], field, fault };
}

/** Three numbers to a line may be `from to cost` or `x y z`. An id repeats only to close the round. */
function checkNames(rows: Row[]): void {
  if (!rows.every(({ cells }) => /^-?\d+ -?\d+$/.test(`${cells[0]} ${cells[1]}`))) return;
  if (new Set(rows.slice(0, -1).map(({ cells }) => cells[0])).size >= rows.length - 1) return;
  throw new InputError(
    "has three numbers to a line, and the first is no id, as it repeats; add a header such as x y z, or give costs as a square matrix",
  );
}

/** With the name last, satnavs and GIS tools put the longitude first. A pair pasted from a map has the latitude first. */
function checkOrderIsClear({ rows }: Table): void {
  const pairs = rows.filter(({ cells }) => nameIsLast(cells)).map(({ cells }) => cells.slice(0, 2));
  const mayBeLatitude = (cell: string): boolean =>
    looksNumeric(cell) && !(Math.abs(Number.parseFloat(cell)) > 90);
  if (pairs.length > 0 && pairs.every(([first, second]) => looksNumeric(first) && mayBeLatitude(second)))
    throw new InputError(
      "has the name last, after what may be lat lon or lon lat; add a header such as lon,lat,name, or give --input-format places for lat lon",
    );
}

function hasPair({ cells }: Row): boolean {
  const tail = cells.filter(Boolean).slice(-2);
  return nameIsLast(cells) || tail.every(isCoordinate);
}

function nameIsLast(cells: string[]): boolean {
  return cells.length > 2 && isCoordinate(cells[0]) && isCoordinate(cells[1]) && !isCoordinate(cells[2]);
}

function toNameAndPair({ cells: given, line }: Row, delimiter: string, { isNamed, endsInName }: Naming): Row {
  const cells = given.slice(0, given.findLastIndex(Boolean) + 1);
  const [words, pair] = endsInName
    ? [cells.slice(2), cells.slice(0, 2)]
    : [cells.slice(0, -2), cells.slice(-2)];
  // "Pier 39" is a name, but a fraction is more likely a coordinate with something after it.
  const hasSurplus = (words.length > 1 && delimiter !== SPACES) || words.some(hasDecimals);
  if (pair.length < 2 || hasSurplus || (isNamed && words.length === 0)) {
    const found = quote(given.join(delimiter));
    throw new InputError(`found ${found}; expected name lat lon, or a header that names the columns`, {
      line,
    });
  }
  return { cells: [words.join(" "), ...pair], line };
}

/** In either order. */
function mayBeDegrees({ places }: Network): boolean {
  const coordinates = places.positions?.coordinates ?? [];
  const fits = (latitudeAxis: number): boolean =>
    coordinates.every((value, i) => Math.abs(value) <= (i % AXES === latitudeAxis ? 90 : 180));
  return fits(0) || fits(1);
}
