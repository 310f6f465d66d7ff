import { checkLimit, InputError, type Line, linesOf, quote } from "@karakuri/core";
import { type EnemyKind, exitsOf, type Maze, pointOf } from "./maze.ts";

const MAX_STEPS = 10_000;
const MAX_SIDE = 500;
const MAX_OPEN_CELLS = 4096;
const MAX_ENEMIES = 100;
/** The least that holds one cell inside a border. */
const MIN_SIDE = 3;

/**
 * Reads a map: the time limit, then width and height, then the rows. Blank lines, space around a line,
 * letter case and full-width characters make no difference.
 *
 * @throws InputError with the line of the first fault.
 */
export function parseMaze(text: string): Maze {
  const [first, second, ...rest] = linesOf(text)
    .map((line, i) => ({ text: line.normalize("NFKC").trim(), number: i + 1 }))
    .filter((line) => line.text !== "");
  if (!first) throw new InputError("the map is empty; expected a time limit, a size and the rows");
  const maxSteps = parseTimeLimit(first);
  if (!second)
    throw new InputError("the map ends after its time limit; expected its width and height", at(first));
  const { width, height } = parseSize(second);
  const rows = rest.slice(0, height).map((line, y) => parseRow(line, width, y === 0 || y === height - 1));
  if (rest.length < height) {
    throw new InputError(
      `the map ends after ${rest.length} rows; expected ${height}`,
      at(rest.at(-1) ?? second),
    );
  }
  if (rest.length > height) {
    const extra = rest[height];
    throw new InputError(
      `found ${quote(extra.text)} after row ${height}; expected the map to end`,
      at(extra),
    );
  }
  return placeActors({ maxSteps, width, rows }, rest);
}

function at({ number }: Line): { line: number } {
  return { line: number };
}

function parseTimeLimit(line: Line): number {
  const steps = /^\d+$/.test(line.text) ? Number(line.text) : 0;
  if (steps >= 1 && steps <= MAX_STEPS) return steps;
  throw new InputError(`the time limit is ${quote(line.text)}; expected 1 to ${MAX_STEPS} steps`, at(line));
}

function parseSize(line: Line): { width: number; height: number } {
  const [, width, height] = /^(\d+)[\s,;x×]+(\d+)$/i.exec(line.text)?.map(Number) ?? [];
  if ([width, height].every((side) => side >= MIN_SIDE && side <= MAX_SIDE)) return { width, height };
  throw new InputError(
    `the size is ${quote(line.text)}; expected a width and a height from ${MIN_SIDE} to ${MAX_SIDE}, like "11 7"`,
    at(line),
  );
}

function parseRow(line: Line, width: number, isBorder: boolean): string {
  const stray = /[^#. @VHLRJvhlrj]/u.exec(line.text);
  if (stray) {
    const expected = "# . @ V H L R J or a space";
    throw new InputError(`column ${stray.index + 1} is ${quote(stray[0])}; expected ${expected}`, at(line));
  }
  const row = line.text.toUpperCase();
  if (row.length !== width)
    throw new InputError(`the row is ${row.length} wide; expected ${width}`, at(line));
  const gap = row.search(isBorder ? /[^#]/ : /^[^#]|[^#]$/);
  if (gap >= 0) {
    throw new InputError(`column ${gap + 1} is ${quote(row[gap])}; expected # all round the map`, at(line));
  }
  return row;
}

function placeActors(grid: Pick<Maze, "maxSteps" | "width" | "rows">, lines: Line[]): Maze {
  const squares = grid.rows.join("");
  const find = (pattern: RegExp): number[] => Array.from(squares.matchAll(pattern), (match) => match.index);
  const [start, twin] = find(/@/g);
  const enemies = find(/[A-Z]/g).map((square) => ({ kind: squares[square] as EnemyKind, square }));
  const maze = { ...grid, start, dots: find(/\./g), enemies };
  const faultAt = (square: number, fault: string): InputError => {
    const { x, y } = pointOf(maze, square);
    return new InputError(`the ${squares[square]} in column ${x + 1} ${fault}`, at(lines[y]));
  };

  checkLimit(find(/[^#]/g).length, MAX_OPEN_CELLS, "open cells");
  checkLimit(enemies.length, MAX_ENEMIES, "enemies");
  if (start === undefined) throw new InputError("the map has no Pac-Man; expected one @");
  if (twin !== undefined) throw faultAt(twin, "is a second Pac-Man; expected one");
  if (maze.dots.length === 0) throw new InputError("the map has no dots; expected at least one");
  const stuck = enemies.find(({ square }) => exitsOf(maze, square).length === 0);
  if (stuck) throw faultAt(stuck.square, "is walled in; expected an open cell beside every enemy");
  return maze;
}
