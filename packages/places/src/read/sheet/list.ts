import { InputError, quote } from "@karakuri/core";
import { looksNumeric, type Row, SPACES, type Table, withoutTitle } from "@karakuri/table";
import { type Network, networkAt } from "../../network.ts";
import { AXES } from "../../weights.ts";
import { withoutTotals } from "../totals.ts";
import { looksLikeDegrees } from "./degrees.ts";
import { type PlaceOptions, readCoordinates } from "./sheet.ts";

const SAMPLE_ROWS = 20;

const isCoordinate = (cell: string): boolean => looksNumeric(cell) || looksLikeDegrees(cell);
const isAngle = (cell: string): boolean => !looksNumeric(cell) && looksLikeDegrees(cell);

/**
 * Reads lines of a name and two coordinates, with no header. The name may have spaces, come last or be left out.
 * Unless the user says otherwise, coordinates beside names are degrees.
 */
export function readList(table: Table, { stated, onWarning }: PlaceOptions): Network {
  const lines = belowTitle(table);
  if (lines[0].cells.every((cell) => !isCoordinate(cell)) || !lines.slice(0, SAMPLE_ROWS).some(hasPair)) {
    throw new InputError(
      `found ${quote(lines[0].cells.join(table.delimiter))}; each place needs coordinates, as addresses are not looked up: add columns lat and lon, or x and y`,
      { line: lines[0].line },
    );
  }
  const isNamed = lines.some(({ cells }) => cells.length > 2 || !isCoordinate(cells[0]));
  const pairs = lines.map((row) => toNameAndPair(row, table.delimiter, isNamed));
  const rows = withoutTotals(pairs, [1, 2], table.numbers, onWarning);
  if (!stated && isNamed) checkNames(rows);
  if (lines[0] !== table.rows[0])
    onWarning?.(`took ${quote(table.rows[0].cells.join(" ").trim())} for a title`);
  const isEarth = isNamed || rows[0].cells.slice(1).some(isAngle);
  const space = stated ?? (isEarth ? "earth" : "plane");
  const coordinates = readCoordinates(table, rows, space, [1, 2]);
  if (!stated && !isEarth && mayBeDegrees(coordinates)) {
    throw new InputError(
      "has pairs that may be lat lon or x y; add a header, or give --input-format places or --input-format points",
    );
  }
  return networkAt(space, coordinates, { names: rows.map(({ cells }) => cells[0]) });
}

/** A line that ends in a name or a hemisphere looks like a title, but for its coordinates. */
function belowTitle(table: Table): Row[] {
  const titles = table.rows.slice(0, table.rows.length - withoutTitle(table).length);
  const place = titles.findIndex(({ cells }) => {
    const words = cells.join(" ").split(/\s+/);
    return nameIsLast(words) || words.filter((word) => isFraction(word) || isAngle(word)).length > 1;
  });
  return table.rows.slice(place < 0 ? titles.length : place);
}

/** Three numbers to a line may be `from to cost` or `x y z`. An id repeats only to close the round. */
function checkNames(rows: Row[]): void {
  if (!rows.every(({ cells }) => /^-?\d+ -?\d+$/.test(`${cells[0]} ${cells[1]}`))) return;
  if (new Set(rows.slice(0, -1).map(({ cells }) => cells[0])).size >= rows.length - 1) return;
  throw new InputError(
    "has three numbers to a line, and the first is no id, as it repeats; add a header such as x y z, or give costs as a square matrix",
  );
}

function hasPair({ cells }: Row): boolean {
  const tail = cells.filter(Boolean).slice(-2);
  return (
    nameIsLast(cells) || tail.every((cell) => isCoordinate(cell) || isFraction(splitLastWord(cell)[1] ?? ""))
  );
}

function isFraction(word: string): boolean {
  return /[.,]/.test(word) && looksNumeric(word);
}

function nameIsLast(cells: string[]): boolean {
  return cells.length > 2 && isCoordinate(cells[0]) && isCoordinate(cells[1]) && !isCoordinate(cells[2]);
}

function toNameAndPair({ cells: given, line }: Row, delimiter: string, isNamed: boolean): Row {
  const cells = given.slice(0, given.findLastIndex(Boolean) + 1);
  // A name and then a pair copied from a map: `Tokyo Tower 35.6586, 139.7454`.
  if (cells.length === 2 && !isCoordinate(cells[0])) cells.splice(0, 1, ...splitLastWord(cells[0]));
  const [words, pair] = nameIsLast(cells)
    ? [cells.slice(2), cells.slice(0, 2)]
    : [cells.slice(0, -2), cells.slice(-2)];
  // "Pier 39" is a name, but a fraction is more likely a coordinate with something after it.
  const hasSurplus = (words.length > 1 && delimiter !== SPACES) || words.some(isFraction);
  if (pair.length < 2 || hasSurplus || (isNamed && words.length === 0)) {
    const found = quote(given.join(delimiter));
    throw new InputError(`found ${found}; expected name lat lon, or a header that names the columns`, {
      line,
    });
  }
  return { cells: [words.join(" "), ...pair], line };
}

function splitLastWord(text: string): string[] {
  const gap = text.lastIndexOf(" ");
  return gap < 0 ? [text] : [text.slice(0, gap).trim(), text.slice(gap + 1)];
}

/** In either order. */
function mayBeDegrees(coordinates: Float64Array): boolean {
  const fits = (latitudeAxis: number): boolean =>
    coordinates.every((value, i) => Math.abs(value) <= (i % AXES === latitudeAxis ? 90 : 180));
  return fits(0) || fits(1);
}
