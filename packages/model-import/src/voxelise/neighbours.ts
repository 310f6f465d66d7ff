/** How far apart neighbours along x, y and z lie in a grid's cells. */
export function stridesOf(resolution: number): number[] {
  return [resolution * resolution, resolution, 1];
}

/** From a cell to each of a cube of cells, `least` to `most` steps away on every axis. The nearest come first. */
export function cubeOffsets(resolution: number, least: number, most: number): Int32Array {
  const middle = (least + most) / 2;
  const steps = Array.from({ length: most - least + 1 }, (_, i) => least + i);
  steps.sort((a, b) => Math.abs(a - middle) - Math.abs(b - middle));
  return Int32Array.from(
    steps.flatMap((x) => steps.flatMap((y) => steps.map((z) => (x * resolution + y) * resolution + z))),
  );
}

/** Visits each cell that holds 1. */
export function forEachFull(cells: Uint8Array, visit: (cell: number) => void): void {
  for (let cell = 0; cell < cells.length; cell++) if (cells[cell] === 1) visit(cell);
}
