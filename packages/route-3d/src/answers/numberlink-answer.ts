import { InputError, quote } from "@karakuri/core";
import type { Routing } from "@karakuri/core/records/routing";
import type { Point } from "@karakuri/voxel";
import { type Answer, neighboursOf } from "../grid/check.ts";
import { filledLines, wholeNumbers } from "../input/lines.ts";
import { parseSizeLine } from "../input/numberlink.ts";
import { indexOf, type Problem, showCell, showSize, Violation, volumeOf } from "../problem/problem.ts";

/** A Numberlink answer as it is written: for each cell, the number of its line or 0. */
export interface NumberGrid {
  size: Point;
  numbers: Float64Array;
}

export function* renderNumberGrid({ size, routes }: Routing): Generator<string> {
  const numbers = new Int32Array(volumeOf(size));
  for (const { pair, cells } of routes) for (const cell of cells) numbers[indexOf(size, cell)] = pair;
  yield `SIZE ${size.join("X")}\n`;
  for (let z = 0; z < size[2]; z++) {
    const row = (y: number): string =>
      Array.from({ length: size[0] }, (_, x) => numbers[indexOf(size, [x, y, z])]).join();
    yield `LAYER ${z + 1}\n${Array.from({ length: size[1] }, (_, y) => row(y)).join("\n")}\n`;
  }
}

export function parseNumberGrid(text: string): NumberGrid {
  const [sizeLine, ...rest] = filledLines(text);
  const size = parseSizeLine(sizeLine);
  const numbers = new Float64Array(volumeOf(size));
  let next = 0;
  const refuse = (wanted: string): InputError => {
    const found = rest[next] ? `found ${quote(rest[next].text)}` : "the answer ends";
    return new InputError(`${found}; expected ${wanted}`, { line: (rest[next] ?? rest.at(-1))?.number });
  };
  for (let z = 0; z < size[2]; z++) {
    if (Number(/^LAYER\s*(\d+)$/i.exec(rest[next]?.text ?? "")?.[1]) === z + 1) next++;
    else if (size[2] > 1) throw refuse(`LAYER ${z + 1}`);
    for (let y = 0; y < size[1]; y++, next++) {
      const row = rest[next] && wholeNumbers(rest[next].text);
      if (row?.length !== size[0]) throw refuse(`a row of ${size[0]} whole numbers`);
      for (const [x, number] of row.entries()) numbers[indexOf(size, [x, y, z])] = number;
    }
  }
  if (next < rest.length) throw refuse("nothing after the last layer");
  return { size, numbers };
}

/** Follows each line from its start. Cells with the same number count as joined wherever they meet. */
export function traceLines(problem: Problem, { size, numbers }: NumberGrid): Answer {
  if (showSize(size) !== showSize(problem.size)) {
    throw new Violation(
      `the answer's size is ${showSize(size)}, and the problem's is ${showSize(problem.size)}`,
    );
  }
  const left = numbers.slice();
  const answer = problem.pairs.map((_, pair) => traceLine(problem, left, pair + 1));
  const stray = left.findIndex((number) => number !== 0);
  if (stray >= 0) {
    const row = Math.floor(stray / size[2]);
    const cell = showCell(problem, [Math.floor(row / size[1]), row % size[1], stray % size[2]]);
    throw new Violation(`the ${left[stray]} at ${cell} is not on a line from terminal to terminal`);
  }
  return answer;
}

/** Takes one line's cells out of `left`. */
function traceLine(problem: Problem, left: Float64Array, number: number): Point[] | undefined {
  const { size } = problem;
  const { from, to } = problem.pairs[number - 1];
  const isLeft = (cell: Point): boolean => left[indexOf(size, cell)] === number;
  if (!isLeft(from)) return undefined;
  const cells = [from];
  for (let cell = from; ; cells.push(cell)) {
    left[indexOf(size, cell)] = 0;
    if (indexOf(size, cell) === indexOf(size, to)) return cells;
    const ways = neighboursOf(size, cell).filter(isLeft);
    if (ways.length !== 1) {
      const fault = ways.length === 0 ? "breaks off" : "branches or touches itself";
      throw new Violation(`line ${number} ${fault} at ${showCell(problem, cell)}`);
    }
    [cell] = ways;
  }
}
