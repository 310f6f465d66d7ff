import type { Sampling } from "./inside.ts";
import { stridesOf } from "./neighbours.ts";

const DIRECTIONS = 6;

/**
 * Mends the votes that holes and flipped faces have spoilt. A leak is a pair of neighbours, one inside and one
 * outside, with no face between them; a sound mesh has none, and pays only for the search.
 */
export function mendLeaks(sampling: Sampling): void {
  const lattice = new Lattice(sampling);
  const leaks = lattice.findLeaks();
  if (leaks.length === 0) return;
  // The smallest pockets go first, as they are the likeliest to be wrong.
  for (const pocket of findPockets(lattice, leaks).sort((a, b) => a.length - b.length)) {
    if (isLeaky(lattice, pocket)) for (const cell of pocket) lattice.cells[cell] ^= 1;
  }
  followNeighbours(lattice, leaks);
}

/** The voxel centres, and the faces that pass between them. Rows wrap round, but only in the Void margin. */
class Lattice {
  readonly cells: Uint8Array;
  /** Down x, y and z, then up them. */
  readonly steps: Int32Array;
  private readonly crossings: Uint8Array;

  constructor({ solid, crossings }: Sampling) {
    const strides = stridesOf(solid.resolution);
    this.cells = solid.cells;
    this.crossings = crossings;
    this.steps = Int32Array.of(...strides.map((stride) => -stride), ...strides);
  }

  /** Whether there is a neighbour that way, with no face in between. */
  isOpen(cell: number, direction: number): boolean {
    const next = cell + this.steps[direction];
    if (next < 0 || next >= this.cells.length) return false;
    return ((this.crossings[Math.max(cell, next)] >> (direction % 3)) & 1) === 0;
  }

  /** Both ends of every leak. */
  findLeaks(): number[] {
    const { cells, steps } = this;
    const ends: number[] = [];
    for (let direction = 0; direction < 3; direction++) {
      const step = steps[direction];
      for (let cell = -step; cell < cells.length; cell++) {
        if (cells[cell] !== cells[cell + step] && this.isOpen(cell, direction)) ends.push(cell, cell + step);
      }
    }
    return ends;
  }
}

/** Floods the like voxels that each leak reaches without passing a face. The open air is no pocket. */
function findPockets(lattice: Lattice, leaks: number[]): Int32Array[] {
  const { cells, steps } = lattice;
  const seen = new Uint8Array(cells.length);
  const members = new Int32Array(cells.length);
  const pockets: Int32Array[] = [];
  let length = 0;
  for (const start of leaks) {
    if (seen[start]) continue;
    const first = length;
    seen[start] = 1;
    members[length++] = start;
    for (let i = first; i < length; i++) {
      for (let direction = 0; direction < DIRECTIONS; direction++) {
        const next = members[i] + steps[direction];
        if (!lattice.isOpen(members[i], direction) || seen[next] || cells[next] !== cells[start]) continue;
        seen[next] = 1;
        members[length++] = next;
      }
    }
    pockets.push(members.subarray(first, length));
  }
  return pockets.filter((pocket) => !pocket.includes(0));
}

/** Whether more of a pocket's border is leaks than faces. */
function isLeaky(lattice: Lattice, pocket: Int32Array): boolean {
  const { cells, steps } = lattice;
  let excess = 0;
  for (const cell of pocket) {
    for (let direction = 0; direction < DIRECTIONS; direction++) {
      if (cells[cell + steps[direction]] !== cells[cell]) excess += lattice.isOpen(cell, direction) ? 1 : -1;
    }
  }
  return excess > 0;
}

/**
 * Gives each voxel the side of most of its open neighbours, which closes the tunnels that lead in from a hole.
 * Each change lessens the leaks, so this ends.
 */
function followNeighbours(lattice: Lattice, pending: number[]): void {
  const { cells, steps } = lattice;
  for (let cell = pending.pop(); cell !== undefined; cell = pending.pop()) {
    let excess = 0;
    for (let direction = 0; direction < DIRECTIONS; direction++) {
      if (lattice.isOpen(cell, direction)) excess += cells[cell + steps[direction]] !== cells[cell] ? 1 : -1;
    }
    if (excess <= 0) continue;
    cells[cell] ^= 1;
    for (const step of steps) pending.push(cell + step);
  }
}
