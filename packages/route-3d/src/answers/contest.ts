import { InputError, quote } from "@karakuri/core";
import type { Routing } from "@karakuri/core/records/routing";
import type { Point } from "@karakuri/voxel";
import { filledLines, wholeNumbers } from "../input/lines.ts";

/** The Vignette Cup's answer: the number of routes, then for each its number of cells and an `x y z` line a cell. */
export function* renderContestAnswer({ routes }: Routing): Generator<string> {
  yield `${routes.length}\n`;
  for (const { cells } of routes)
    yield `${cells.length}\n${cells.map((cell) => cell.join(" ")).join("\n")}\n`;
}

export function parseContestAnswer(text: string): Point[][] {
  const lines = filledLines(text);
  let next = 0;
  const take = (count: number, wanted: string): number[] => {
    const line = lines[next++];
    if (!line) throw new InputError(`the answer ends; expected ${wanted}`, { line: lines.at(-1)?.number });
    const numbers = wholeNumbers(line.text);
    if (numbers?.length === count && (count > 1 || numbers[0] >= 0)) return numbers;
    throw new InputError(`found ${quote(line.text)}; expected ${wanted}`, { line: line.number });
  };
  const routes: Point[][] = [];
  const [routeCount] = take(1, "the number of routes");
  while (routes.length < routeCount) {
    const route = `route ${routes.length + 1} of ${routeCount}`;
    const [cellCount] = take(1, `the number of cells in ${route}`);
    const cells: Point[] = [];
    while (cells.length < cellCount) cells.push(take(3, `a cell of ${route}, as x y z`) as Point);
    routes.push(cells);
  }
  if (next < lines.length) {
    const message = `found ${quote(lines[next].text)}; expected nothing after the ${routeCount} routes that were announced`;
    throw new InputError(message, { line: lines[next].number });
  }
  return routes;
}
