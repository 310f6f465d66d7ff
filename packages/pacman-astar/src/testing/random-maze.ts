import { Random } from "@karakuri/runtime";

export interface MazeRecipe {
  /** Crossings across and down. */
  columns: number;
  rows: number;
  /** Cells from one crossing to the next; at 1 there are no inner walls. */
  pitch: number;
  /** The share of the corridors beyond a spanning tree that are opened. */
  loops: number;
  /** The share of the free cells that get a dot. */
  dots: number;
  /** A letter for each enemy. */
  enemies: string;
  maxSteps: number;
  seed: number;
}

/** The text of a random map, for tests and benchmarks. */
export function randomMaze(recipe: MazeRecipe): string {
  const random = new Random(recipe.seed);
  const width = (recipe.columns - 1) * recipe.pitch + 3;
  const height = (recipe.rows - 1) * recipe.pitch + 3;
  const squares = new Array<string>(width * height).fill("#");
  const open = [...carve(recipe, width, random)];
  random.shuffle(open);
  const cast = `@.${recipe.enemies}`;
  for (const [i, square] of open.entries())
    squares[square] = cast[i] ?? (random.float() < recipe.dots ? "." : " ");
  const lines = Array.from({ length: height }, (_, y) => squares.slice(y * width, (y + 1) * width).join(""));
  return `${recipe.maxSteps}\n${width} ${height}\n${lines.join("\n")}\n`;
}

/** The open squares: a random spanning tree of corridors, by Kruskal's algorithm, and some more. */
function carve({ columns, rows, pitch, loops }: MazeRecipe, width: number, random: Random): Set<number> {
  const corridors: [from: number, stride: number][] = [];
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const crossing = (1 + row * pitch) * width + 1 + column * pitch;
      if (column + 1 < columns) corridors.push([crossing, 1]);
      if (row + 1 < rows) corridors.push([crossing, width]);
    }
  }
  random.shuffle(corridors);
  const parents = new Map<number, number>();
  const rootOf = (square: number): number => {
    const parent = parents.get(square);
    return parent === undefined ? square : rootOf(parent);
  };
  const open = new Set<number>();
  for (const [from, stride] of corridors) {
    const [a, b] = [rootOf(from), rootOf(from + pitch * stride)];
    if (a !== b) parents.set(a, b);
    else if (random.float() >= loops) continue;
    for (let i = 0; i <= pitch; i++) open.add(from + i * stride);
  }
  return open;
}
