import type { Box } from "@karakuri/voxel";
import type { Action } from "../plan/plan.ts";
import { spanning } from "../space/box.ts";
import type { Lattice } from "../space/lattice.ts";

/** A bot stands here until it is given something else to do. Smaller values are steps. */
export const PARKED = 1 << 27;
/** Void, but cut off from the open air. The step at which it became Void is added. */
const SEALED = 1 << 28;
/** Full, or the wall around the cube. */
export const SOLID = 1 << 29;

/**
 * When each cell may be used. Plans only ever remove matter (a build is a removal played backwards), so one
 * number a cell is enough: the first step from which it is Void and no planned action touches it. Whatever is
 * planned later then cannot collide with anything planned before.
 */
export class Airspace {
  readonly freeFrom: Int32Array;

  constructor(readonly lattice: Lattice) {
    this.freeFrom = new Int32Array(lattice.size);
  }

  /** The airspace around the `full` cells, before any bot has flown. */
  static around(lattice: Lattice, full: Uint8Array): Airspace {
    const airspace = new Airspace(lattice);
    const freeFrom = airspace.freeFrom.fill(SOLID);
    lattice.forEachCell(lattice.cube, (cell) => {
      if (!full[cell]) freeFrom[cell] = SEALED;
    });
    airspace.flood(lattice.origin);
    return airspace;
  }

  /** Whether a cell is, or is planned to become, part of the open air. */
  isOpen(cell: number): boolean {
    return this.freeFrom[cell] <= PARKED;
  }

  /** Whether a bot could stand within reach of a cell. */
  isExposed(cell: number): boolean {
    return this.countStands(cell) > 0;
  }

  countStands(cell: number): number {
    const { near } = this.lattice;
    let count = 0;
    for (let i = 0; i < near.length; i++) if (this.isOpen(cell + near[i])) count++;
    return count;
  }

  /** Keeps bots out of the cells that an action touches, at least until a step. */
  block({ kind, from, via, to }: Action, until: number): void {
    const { freeFrom, lattice } = this;
    const blockBox = (corner: number, opposite: number): void =>
      lattice.forEachCell(spanning(lattice.point(corner), lattice.point(opposite)), (cell) => {
        freeFrom[cell] = Math.max(freeFrom[cell], until);
      });
    blockBox(from, kind === "move" ? via : from);
    if (kind === "split" || kind === "merge") blockBox(to, to);
    // Every bot of a group names the same box, so the half that name it from below are enough.
    else if (kind === "move" || via <= to) blockBox(via, to);
  }

  /** The first step in which no bot is planned to touch a box. None may be parked in it. */
  clearFrom(box: Box): number {
    let step = 0;
    this.lattice.forEachCell(box, (cell) => {
      if (this.freeFrom[cell] > step && this.isOpen(cell)) step = this.freeFrom[cell];
    });
    return step;
  }

  /**
   * Voids a box in a step, and lets the air into it and into any hollow behind, if it touches the air. Counts
   * the cells opened.
   *
   * @param removed Gets the cells that were Full.
   */
  clear(box: Box, step: number, removed?: number[]): number {
    const { freeFrom, lattice } = this;
    lattice.forEachCell(box, (cell) => {
      if (freeFrom[cell] === SOLID) removed?.push(cell);
      freeFrom[cell] = (this.isOpen(cell) ? 0 : SEALED) + step + 1;
    });
    let opened = 0;
    lattice.forEachCell(box, (cell) => {
      if (this.isSealed(cell) && this.touchesAir(cell)) opened += this.flood(cell);
    });
    return opened;
  }

  private touchesAir(cell: number): boolean {
    const { faces } = this.lattice;
    for (let i = 0; i < faces.length; i++) if (this.isOpen(cell + faces[i])) return true;
    return false;
  }

  private isSealed(cell: number): boolean {
    return (this.freeFrom[cell] & SEALED) !== 0;
  }

  /** Opens a sealed cell and all that connect to it, a run along z at a time. */
  private flood(start: number): number {
    const { freeFrom } = this;
    const sideways = this.lattice.faces.subarray(0, 4);
    const stack = [start];
    let opened = 0;
    for (let first = stack.pop(); first !== undefined; first = stack.pop()) {
      if (!this.isSealed(first)) continue;
      while (this.isSealed(first - 1)) first--;
      let end = first;
      for (; this.isSealed(end); end++) freeFrom[end] -= SEALED;
      opened += end - first;
      for (const face of sideways) {
        for (let cell = first + face; cell < end + face; cell++) {
          if (this.isSealed(cell) && (cell === first + face || !this.isSealed(cell - 1))) stack.push(cell);
        }
      }
    }
    return opened;
  }
}
