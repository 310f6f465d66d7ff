import { InputError } from "@karakuri/core";
import type { Point } from "@karakuri/voxel";
import {
  checkPairCount,
  checkSize,
  indexOf,
  isInside,
  isOpen,
  type Pair,
  type Problem,
  showCell,
  showPair,
  showSize,
  volumeOf,
} from "../problem/problem.ts";

/** Why a pair's terminals rule out a route. */
export interface Flaw {
  reason: string;
  /** False if the pair clashes with an earlier one, which might have been left out in its place. */
  isItsOwn: boolean;
}

/**
 * The pairs that cannot be routed as their terminals stand, by position from 0. A list of cables may have
 * some, and the rest are routed; in any other problem a misplaced terminal is an error.
 */
export function screenTerminals(problem: Problem, clearance: number): Map<number, Flaw> {
  const { kind, size, walls, pairs } = problem;
  checkSize(size);
  checkPairCount(pairs.length);
  if (walls && walls.length !== volumeOf(size)) {
    throw new InputError(
      `walls has ${walls.length} cells; expected ${volumeOf(size)}, for ${showSize(size)}`,
    );
  }
  const flaws = new Map<number, Flaw>();
  const owners = new Int32Array(volumeOf(size));
  for (const [pair, { from, to, name, line }] of pairs.entries()) {
    const flaw = ownFlaw(problem, pairs[pair]) ?? clash(problem, owners, from, to, 0);
    if (flaw && kind !== "cables") {
      throw new InputError(`${showPair(kind, pair + 1, name)}: ${flaw.reason}`, { line });
    }
    const found = flaw ?? (clearance > 0 ? clash(problem, owners, from, to, clearance) : undefined);
    if (found) flaws.set(pair, found);
    else for (const point of [from, to]) owners[indexOf(size, point)] = pair + 1;
  }
  return flaws;
}

function ownFlaw(problem: Problem, { from, to, flaw }: Pair): Flaw | undefined {
  if (flaw) return { reason: flaw, isItsOwn: true };
  const { kind, size } = problem;
  const misplaced = [from, to].find((point) => !isOpen(problem, point));
  if (!misplaced) {
    if (indexOf(size, from) !== indexOf(size, to)) return undefined;
    return { reason: `both its terminals are in the cell ${showCell(problem, from)}`, isItsOwn: true };
  }
  const corners = [[0, 0, 0], size.map((side) => side - 1)].map((corner) =>
    showCell(problem, corner as Point),
  );
  const hint = kind === "cables" ? " (--margin widens it)" : "";
  const where = isInside(size, misplaced) ? "in a wall" : `outside the grid, ${corners.join(" to ")}${hint}`;
  return { reason: `its terminal ${showCell(problem, misplaced)} lies ${where}`, isItsOwn: true };
}

/** Looks for an earlier pair's terminal within `reach` cells of these two. */
function clash(
  problem: Problem,
  owners: Int32Array,
  from: Point,
  to: Point,
  reach: number,
): Flaw | undefined {
  for (const point of [from, to]) {
    const owner = ownerNear(problem.size, owners, point, reach);
    if (owner === 0) continue;
    const other = showPair(problem.kind, owner, problem.pairs[owner - 1].name);
    const how = reach === 0 ? "is also a terminal of" : "is closer than the clearance to a terminal of";
    return { reason: `its terminal ${showCell(problem, point)} ${how} ${other}`, isItsOwn: false };
  }
  return undefined;
}

function ownerNear(size: Point, owners: Int32Array, [atX, atY, atZ]: Point, reach: number): number {
  for (let x = Math.max(atX - reach, 0); x <= Math.min(atX + reach, size[0] - 1); x++) {
    for (let y = Math.max(atY - reach, 0); y <= Math.min(atY + reach, size[1] - 1); y++) {
      for (let z = Math.max(atZ - reach, 0); z <= Math.min(atZ + reach, size[2] - 1); z++) {
        const owner = owners[(x * size[1] + y) * size[2] + z];
        if (owner !== 0) return owner;
      }
    }
  }
  return 0;
}
