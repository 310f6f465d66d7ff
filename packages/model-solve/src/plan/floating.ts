import type { Lattice } from "../space/lattice.ts";

const State = { absent: 0, floating: 1, grounded: 2 } as const;

/**
 * The steps after which some voxel is not grounded, as matter is removed. Time is run backwards, so that
 * matter only appears and each voxel is grounded once.
 *
 * @param removed The cells that each step removes.
 * @param kept 1 for each cell of grounded matter that stays.
 */
export function findFloatingSteps(
  lattice: Lattice,
  removed: readonly number[][],
  kept?: Uint8Array,
): number[] {
  const states = kept?.map((full) => full * State.grounded) ?? new Uint8Array(lattice.size);
  const steps: number[] = [];
  let floating = 0;
  for (let step = removed.length - 1; step >= 0; step--) {
    if (floating > 0) steps.push(step);
    for (const cell of removed[step] ?? []) {
      states[cell] = State.floating;
      floating++;
      if (isHeld(lattice, states, cell)) floating -= ground(lattice, states, cell);
    }
  }
  return steps;
}

function isHeld(lattice: Lattice, states: Uint8Array, cell: number): boolean {
  for (const face of lattice.faces) if (states[cell + face] === State.grounded) return true;
  return lattice.y(cell) === 0;
}

/** Grounds a voxel and all that floats with it, and counts them. */
function ground({ faces }: Lattice, states: Uint8Array, start: number): number {
  const stack: number[] = [];
  let count = 0;
  states[start] = State.grounded;
  for (let cell: number | undefined = start; cell !== undefined; cell = stack.pop()) {
    count++;
    for (const face of faces) {
      if (states[cell + face] !== State.floating) continue;
      states[cell + face] = State.grounded;
      stack.push(cell + face);
    }
  }
  return count;
}
