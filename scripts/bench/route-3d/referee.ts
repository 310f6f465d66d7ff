/** The benchmark's own check of routes, which takes nothing on the tool's word. */
export type Cell = number[];

export interface Course {
  size: Cell;
  pairs: [Cell, Cell][];
  isWall(cell: Cell): boolean;
}

export function stepsBetween(a: Cell, b: Cell): number {
  return a.reduce((sum, at, axis) => sum + Math.abs(at - b[axis]), 0);
}

export function countBends(cells: Cell[]): number {
  return cells.slice(2).filter((cell, i) => cell.every((at, axis) => Math.abs(at - cells[i][axis]) < 2))
    .length;
}

/** The first rule that the routes break, if any. */
export function faultIn({ size, pairs, isWall }: Course, routes: Cell[][]): string | undefined {
  const wanted = new Set(pairs.map(([from, to]) => `${from} ${to}`));
  const used = new Set<string>();
  for (const cells of routes) {
    if (!wanted.has(`${cells[0]} ${cells.at(-1)}`)) return `the route from ${cells[0]} joins no pair`;
    for (const [i, cell] of cells.entries()) {
      if (cell.some((at, axis) => at < 0 || at >= size[axis]) || isWall(cell)) return `${cell} is not open`;
      if (i > 0 && stepsBetween(cell, cells[i - 1]) !== 1) return `a route jumps to ${cell}`;
      if (used.has(`${cell}`)) return `${cell} is used twice`;
      used.add(`${cell}`);
    }
  }
  return undefined;
}

/** The 2018 cost of Numberlink lines, given in their order, or Infinity if one touches itself. */
export function numberlinkCost(lines: Cell[][]): number {
  const owners = new Map(lines.flatMap((cells, line) => cells.map((cell) => [`${cell}`, line] as const)));
  const besides = new Map<string, number>();
  for (const [line, cells] of lines.entries()) {
    for (const [i, [x, y, z]] of cells.entries()) {
      const inLayer = [`${x - 1},${y}`, `${x + 1},${y}`, `${x},${y - 1}`, `${x},${y + 1}`].map((xy) =>
        owners.get(`${xy},${z}`),
      );
      const all = [...inLayer, owners.get(`${x},${y},${z - 1}`), owners.get(`${x},${y},${z + 1}`)];
      if (all.filter((owner) => owner === line).length > (i === 0 || i === cells.length - 1 ? 1 : 2))
        return Infinity;
      for (const other of new Set(inLayer)) {
        if (other !== undefined && other < line)
          besides.set(`${other} ${line}`, (besides.get(`${other} ${line}`) ?? 0) + 1);
      }
    }
  }
  const parallel = [...besides.values()].reduce((sum, count) => sum + (count >= 5 ? count : 0), 0);
  return lines.reduce((sum, cells) => sum + cells.length + countBends(cells), parallel / 3);
}

/** Whether routes keep `gap` empty cells from each other and, away from their ends, from walls. */
export function keepsClear({ isWall }: Course, routes: Cell[][], gap: number): boolean {
  const isNear = (a: Cell, b: Cell): boolean => a.every((at, axis) => Math.abs(at - b[axis]) <= gap);
  const shifts = Array.from({ length: 2 * gap + 1 }, (_, i) => i - gap);
  const cube = shifts.flatMap((x) => shifts.flatMap((y) => shifts.map((z) => [x, y, z])));
  const owners = new Map(routes.flatMap((cells, route) => cells.map((cell) => [`${cell}`, route] as const)));
  return routes.every((cells, route) =>
    cells.every((cell) => {
      const isByEnd = isNear(cell, cells[0]) || isNear(cell, cells[cells.length - 1]);
      return cube.every((shift) => {
        const near = cell.map((at, axis) => at + shift[axis]);
        return (owners.get(`${near}`) ?? route) === route && (isByEnd || !isWall(near));
      });
    }),
  );
}
