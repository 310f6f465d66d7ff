import { checkLimit, type FilePosition, InputError, quote } from "@karakuri/core";
import {
  findColumn,
  findHeader,
  findPointColumns,
  headingKey,
  looksNumeric,
  type Row,
  SPACES,
  type Table,
} from "@karakuri/table";
import { checkCoordinate, checkDegrees, MOST_POINTS } from "../../limits.ts";
import { type Network, networkAt } from "../../network.ts";
import type { Places, Space } from "../../places.ts";
import { AXES } from "../../weights.ts";
import { withoutTotals } from "../totals.ts";
import { readDegrees } from "./degrees.ts";

const LATITUDE = [
  "lat",
  "latitude",
  "緯度",
  "北緯",
  "latitud",
  "latitudine",
  "breitengrad",
  "breite",
  "纬度",
  "위도",
  "широта",
];
const LONGITUDE = [
  "lon",
  "lng",
  "long",
  "longitude",
  "経度",
  "東経",
  "longitud",
  "longitudine",
  "längengrad",
  "länge",
  "经度",
  "경도",
  "долгота",
];
const X = ["x", "x座標", "xcoord", "easting"];
const Y = ["y", "y座標", "ycoord", "northing"];
export const NAME = ["name", "名前", "名称", "店名", "店舗名", "施設名", "地点名", "title", "label"];

/** The columns headed by one of `names`, or failing that, with one as a word: `stop_lat`, `Store Name`. */
function columnsNamed({ cells }: Row, names: string[]): number[] {
  const whole = [...cells.keys()].filter((column) => names.includes(headingKey(cells[column])));
  if (whole.length > 0) return whole;
  const words = (heading: string): string[] => heading.split(/[\s_.-]|(?<=[a-z])(?=[A-Z])/).map(headingKey);
  return [...cells.keys()].filter((column) => words(cells[column]).some((word) => names.includes(word)));
}

/** The columns whose headings speak of names, the likeliest first. */
export function nameColumns(header: Row): number[] {
  const called = NAME.map((name) => findColumn(header, [name])).filter((column) => column >= 0);
  return [...called, ...columnsNamed(header, NAME)];
}

/** What the user says that coordinates are, and where warnings go. */
export interface PlaceOptions {
  stated?: "earth" | "plane";
  onWarning?: (message: string) => void;
}

/** The columns that may hold each coordinate, if a row is a header. */
export function coordinateColumns(
  row: Row,
  stated?: PlaceOptions["stated"],
): { space: Space; axes: number[][] } | undefined {
  const earth = [LATITUDE, LONGITUDE].map((names) => columnsNamed(row, names));
  const plane = [X, Y].map((names) => columnsNamed(row, names));
  const isFound = ([first, second]: number[][]): boolean =>
    first.length > 0 && second.length > 0 && first[0] !== second[0];
  if (isFound(earth) && !(stated === "plane" && isFound(plane))) return { space: "earth", axes: earth };
  if (!isFound(plane)) return undefined;
  const z = findPointColumns(row).find(({ columns }) => columns[0] === plane[0][0])?.columns[2];
  return z === undefined ? { space: "plane", axes: plane } : { space: "solid", axes: [...plane, [z]] };
}

/** Reads a table whose header names its coordinates, or returns undefined if it has no such header. */
export function readSheet(table: Table, { stated, onWarning }: PlaceOptions): Network | undefined {
  // A matrix may have places called X and Y, but then they head rows too.
  const labelsRows = ({ cells }: Row): boolean =>
    cells.length <= table.rows.length &&
    cells.slice(1).every((cell) => table.rows.some((row) => row.cells[0] === cell));
  const isHeader = (row: Row): boolean =>
    coordinateColumns(row, stated) !== undefined && !(row.cells.length > 2 && labelsRows(row));
  const { header, body = [] } = findHeader(table.rows, isHeader) ?? {};
  const found = header && coordinateColumns(header, stated);
  if (!header || !found) return undefined;
  if (body.length === 0) throw new InputError("has a header but no places", { line: header.line });
  const columns = found.axes.map((candidates) => onlyColumn(header, candidates));
  if (stated && (stated === "earth") !== (found.space === "earth"))
    throw wrongHeadings(header, columns, stated);
  const fitted = body.map((row) => fitToHeader(row, header, table.delimiter));
  const rows = withoutTotals(fitted, columns, table.numbers, onWarning);
  const others = [...header.cells.keys()].filter((column) => !columns.includes(column));
  const name = nameColumn(header, rows, others);
  const carried = others.filter((column) => column !== name || headingKey(header.cells[column]) !== "name");
  const network = networkAt(found.space, readCoordinates(table, rows, found.space, columns), {
    names: name === undefined ? undefined : rows.map(({ cells }) => cells[name] ?? ""),
    properties: readProperties(header, rows, carried),
  });
  return { ...network, sheet: { lines: rows.map(({ line }) => line), numbers: table.numbers } };
}

function wrongHeadings({ cells, line }: Row, columns: number[], stated: PlaceOptions["stated"]): InputError {
  const [first, second] = columns.map((column) => quote(cells[column]));
  const wanted = stated === "earth" ? "places need lat and lon" : "points need x and y";
  return new InputError(`has the columns ${first} and ${second}; ${wanted}`, { line });
}

export function onlyColumn({ cells, line }: Pick<Row, "cells"> & FilePosition, candidates: number[]): number {
  if (candidates.length === 1) return candidates[0];
  const [first, second] = candidates.map((column) => quote(cells[column]));
  throw new InputError(`has both ${first} and ${second}; expected one column for each coordinate`, { line });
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

/** The column called a name, or else the first whose text mostly differs, or else one of ids. */
function nameColumn(header: Row, rows: Row[], others: number[]): number | undefined {
  const holdsText = (column: number): boolean => {
    const values = new Set(rows.map(({ cells }) => cells[column] ?? ""));
    return 2 * values.size > rows.length && [...values].some((value) => value !== "" && !looksNumeric(value));
  };
  const isOther = (column: number): boolean => others.includes(column);
  return (
    nameColumns(header).find(isOther) ?? others.find(holdsText) ?? [findColumn(header, ["id"])].find(isOther)
  );
}

export function readCoordinates(
  { numbers }: Table,
  rows: Row[],
  space: Space,
  columns: number[],
): Float64Array {
  checkLimit(rows.length, MOST_POINTS, "places");
  const coordinates = new Float64Array(AXES * rows.length);
  for (const [place, row] of rows.entries()) {
    const at = AXES * place;
    const { line } = row;
    if (space === "earth") {
      coordinates[at] = readDegrees(numbers, row, columns[0], "latitude");
      coordinates[at + 1] = readDegrees(numbers, row, columns[1], "longitude");
      checkDegrees(coordinates[at], coordinates[at + 1], { line });
      continue;
    }
    for (const [axis, column] of columns.entries()) {
      coordinates[at + axis] = checkCoordinate(numbers.read(row, column, "xyz"[axis]), "xyz"[axis], { line });
    }
  }
  return coordinates;
}

/** Cells stay text, so that `007` and `1e3` come out as they went in. */
function readProperties(header: Row, rows: Row[], columns: number[]): Places["properties"] {
  const fields = new Map<string, number>();
  for (const column of columns) {
    const heading = header.cells[column];
    if (heading === "" && rows.every(({ cells }) => !cells[column])) continue;
    let field = heading || `column ${column + 1}`;
    while (fields.has(field)) field = `${field} (${column + 1})`;
    fields.set(field, column);
  }
  const carried = [...fields];
  if (carried.length === 0) return undefined;
  return rows.map(({ cells }) =>
    Object.fromEntries(carried.map(([field, column]) => [field, cells[column] ?? ""])),
  );
}
