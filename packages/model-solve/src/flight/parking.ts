import { type Airspace, PARKED } from "./airspace.ts";
import type { Post } from "./post.ts";

/**
 * Where to place a new bot for a post: the nearest cell that nothing has used yet and that is in plain view from
 * outside, so that the bot is sure to find its way there from the origin.
 */
export function findParking(
  airspace: Airspace,
  post: Post,
  allowed?: (cell: number) => boolean,
): number | undefined {
  const { lattice, freeFrom } = airspace;
  let best: number | undefined;
  let least = Infinity;
  for (const offset of lattice.near) {
    for (const face of lattice.faces) {
      let cell = post.cell + offset;
      let distance = 0;
      for (; freeFrom[cell] < PARKED && (freeFrom[cell] > 0 || allowed?.(cell) === false); cell += face)
        distance++;
      // Among equals, the cell nearest to the origin.
      const cost = distance + (lattice.x(cell) + lattice.y(cell) + lattice.z(cell)) / lattice.size;
      if (cost < least && isParking(airspace, cell)) [best, least] = [cell, cost];
    }
  }
  return best ?? parkingAtWall(airspace, post);
}

/** A cell at the top or a side of the cube, in line with a post or a little beside. */
function parkingAtWall(airspace: Airspace, { x, y, z }: Post): number | undefined {
  const { lattice } = airspace;
  const last = lattice.resolution - 1;
  return [
    { cell: lattice.cell(0, y, z), distance: x },
    { cell: lattice.cell(x, y, 0), distance: z },
    { cell: lattice.cell(last, y, z), distance: last - x },
    { cell: lattice.cell(x, y, last), distance: last - z },
    { cell: lattice.cell(x, last, z), distance: last - y },
  ]
    .sort((a, b) => a.distance - b.distance)
    .flatMap(({ cell }) => [cell, ...lattice.near.map((offset) => cell + offset)])
    .find((cell) => isParking(airspace, cell));
}

/** Whether a straight line of unused air leads from a cell to the top or a side of the cube. */
function isParking({ lattice, freeFrom }: Airspace, cell: number): boolean {
  if (freeFrom[cell] !== 0) return false;
  return lattice.faces.some((face) => {
    let end = cell;
    while (freeFrom[end] === 0) end += face;
    const [x, y, z] = lattice.point(end);
    return Math.min(x, z) < 0 || Math.max(x, y, z) === lattice.resolution;
  });
}
