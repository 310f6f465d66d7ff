import { InputError, quote } from "@karakuri/core";
import { looksNumeric, type Row, SPACES, type Table, withoutTitle } from "@karakuri/table";
import { AXES } from "../distance.ts";
import { type Problem, problemAt } from "../problem.ts";
import { looksLikeDegrees } from "./degrees.ts";
import { readCoordinates } from "./sheet.ts";

const SAMPLE_ROWS = 20;

const isCoordinate = (cell: string): boolean => looksNumeric(cell) || looksLikeDegrees(cell);

/**
 * Reads lines of a name and two coordinates, with no header. The name may have spaces, come last or be left out.
 *
 * @param stated What the user says the coordinates are. Beside names they are otherwise degrees.
 */
export function readList(table: Table, stated: "earth" | "plane" | undefined): Problem {
  const lines = withoutTitle(table);
  if (lines[0].cells.every((cell) => !isCoordinate(cell)) || !lines.slice(0, SAMPLE_ROWS).some(hasPair)) {
    throw new InputError(
      `found ${quote(lines[0].cells.join(table.delimiter))}; each place needs coordinates, as addresses are not looked up: add columns lat and lon, or x and y`,
      { line: lines[0].line },
    );
  }
  const isNamed = lines.some(({ cells }) => cells.length > 2 || !isCoordinate(cells[0]));
  const rows = lines.map((row) => toNameAndPair(row, table.delimiter, isNamed));
  const space = stated ?? (isNamed ? "earth" : "plane");
  const coordinates = readCoordinates(table, rows, space, [1, 2]);
  if (!stated && !isNamed && mayBeDegrees(coordinates)) {
    throw new InputError(
      "has pairs that may be lat lon or x y; add a header, or give --input-format places or --input-format points",
    );
  }
  return { ...problemAt(space, coordinates), names: rows.map(({ cells }) => cells[0]) };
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
