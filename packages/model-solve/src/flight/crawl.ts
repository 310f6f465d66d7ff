import { MAX_STRAIGHT } from "@karakuri/nanobot";
import type { Meter } from "../meter.ts";
import { type Airspace, PARKED } from "./airspace.ts";

/** Distances are kept modulo this, from 1, which is enough to tell the way back. 0 is unseen. */
const PHASES = 3;
const WORK_PER_CELL = 4;

/**
 * The ends of the straight moves of a shortest way to any of some cells, at a time when all planned flights are
 * over. A breadth-first search, voxel by voxel: slow, but sure to find the one small hole in a hollow model.
 */
export function crawl(
  airspace: Airspace,
  from: number,
  goals: readonly number[],
  meter: Meter,
): number[] | undefined {
  const { freeFrom, lattice } = airspace;
  const { faces } = lattice;
  const phases = new Uint8Array(lattice.size);
  phases[from] = 1;
  for (let front = [from], phase = 2; front.length > 0; phase = (phase % PHASES) + 1) {
    const goal = goals.find((cell) => phases[cell] !== 0);
    if (goal !== undefined) return traceBack(faces, phases, from, goal);
    const next: number[] = [];
    for (const cell of front) {
      for (let i = 0; i < faces.length; i++) {
        const other = cell + faces[i];
        if (phases[other] !== 0 || freeFrom[other] >= PARKED) continue;
        phases[other] = phase;
        next.push(other);
      }
    }
    meter.spend(front.length * WORK_PER_CELL);
    front = next;
  }
  return undefined;
}

/** Goes back by the longest straight move each time. */
function traceBack(faces: Int32Array, phases: Uint8Array, from: number, goal: number): number[] {
  const runBack = (start: number, face: number): number => {
    let length = 0;
    for (let cell = start; length < MAX_STRAIGHT && cell !== from; cell += face, length++) {
      if (phases[cell + face] === 0 || (phases[cell + face] % PHASES) + 1 !== phases[cell]) break;
    }
    return length;
  };
  const stops: number[] = [];
  for (let cell = goal; cell !== from; ) {
    stops.push(cell);
    const lengths = faces.map((face) => runBack(cell, face));
    const longest = Math.max(...lengths);
    cell += longest * faces[lengths.indexOf(longest)];
  }
  return stops.reverse();
}
