import type { Box } from "@karakuri/voxel";
import { type Airspace, SOLID } from "../flight/airspace.ts";
import { contains, cornersOf } from "../space/box.ts";
import type { Remainder } from "./remainder.ts";

/** The Full cells that one bot must dig out, in order, along a straight line. */
export type Tunnel = number[];

/** A bot voids a voxel, then moves into it. */
export const STEPS_PER_DIG = 2;
const LONGEST_TUNNEL = 64;

/**
 * The tunnels that bring each corner of some boxes within reach of its own cell outside them all, or undefined
 * if there is no way. The airspace tells when, roughly, each cell opens.
 */
export function planAccess(
  airspace: Airspace,
  remainder: Remainder,
  boxes: readonly Box[],
): Tunnel[] | undefined {
  const { lattice } = airspace;
  const tunnels: Tunnel[] = [];
  const taken: number[] = [];
  const isStand = (cell: number): boolean => {
    const point = lattice.point(cell);
    return !taken.includes(cell) && !boxes.some((box) => contains(box, point));
  };
  for (const point of boxes.flatMap(cornersOf).sort((a, b) => b[1] - a[1])) {
    const corner = lattice.cell(...point);
    const open = lattice.near.find((offset) => airspace.isOpen(corner + offset) && isStand(corner + offset));
    if (open !== undefined) {
      taken.push(corner + open);
      continue;
    }
    const way = quickestTunnel(
      airspace,
      remainder,
      [...lattice.near].map((offset) => corner + offset).filter(isStand),
    );
    if (!way) return undefined;
    taken.push(way.end);
    tunnels.push(way.tunnel);
  }
  return tunnels;
}

function quickestTunnel(
  airspace: Airspace,
  remainder: Remainder,
  ends: number[],
): { end: number; tunnel: Tunnel } | undefined {
  const { freeFrom, lattice } = airspace;
  let best: { end: number; tunnel: Tunnel } | undefined;
  let soonest = Infinity;
  for (const end of ends) {
    for (const face of lattice.faces) {
      const tunnel: Tunnel = [];
      let cell = end;
      for (let length = 0; length < LONGEST_TUNNEL && tunnel.length * STEPS_PER_DIG < soonest; length++) {
        if (remainder.has(cell)) tunnel.push(cell);
        else if (airspace.isOpen(cell) || freeFrom[cell] === SOLID) break;
        cell += face;
      }
      const done = freeFrom[cell] + tunnel.length * STEPS_PER_DIG;
      if (!airspace.isOpen(cell) || done >= soonest) continue;
      soonest = done;
      best = { end, tunnel: tunnel.reverse() };
    }
  }
  return best;
}
