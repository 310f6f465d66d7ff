import type { Box } from "@karakuri/voxel";
import type { Airspace } from "../flight/airspace.ts";
import { DeadEnd, type Meter } from "../meter.ts";
import { AXES, cornersOf, cutAfter, halves, sideOf, slice } from "../space/box.ts";
import type { Piece, PieceSet } from "./piece-set.ts";

/** A way to cut a piece in two. */
interface Cut {
  piece: Piece;
  parts: Box[];
  /** Lower is better. */
  rating: number;
}

/** How many pieces are cut at one standstill, so that several groups have work. */
const CUTS_AT_ONCE = 10;
/** Cutting low down leaves caves, through which bots have a long way to fly. */
const HEIGHT_WEIGHT = 4;
const UNPINS_TRIED = 64;
const WORK_PER_PIECE = 150;

/**
 * Makes some piece ready, or at least smaller, when none is ready. In order of preference: finds other support
 * for what hangs on a piece, cuts off a part that is within reach, halves a piece, or lets something float.
 */
export function breakStandstill(
  pieceSet: PieceSet,
  airspace: Airspace,
  undercutCost: number,
  meter: Meter,
): void {
  const pieces = [...pieceSet.remaining];
  meter.spend(pieces.length * WORK_PER_PIECE);
  for (const piece of pieces) pieceSet.uncover(piece);
  if (pieceSet.ready.length > 0) return;
  const pinned = pieces.filter((piece) => piece.state === "pinned").sort((a, b) => b.rank - a.rank);
  if (pinned.slice(0, UNPINS_TRIED).some((piece) => pieceSet.unpin(piece))) return;
  const buried = pieces.filter((piece) => piece.state === "buried");
  const slabs = buried
    .flatMap((piece) => cutOffExposed(piece, airspace, undercutCost) ?? [])
    .sort((a, b) => a.rating - b.rating);
  for (const { piece, parts } of slabs.slice(0, CUTS_AT_ONCE)) pieceSet.split(piece, parts);
  if (
    slabs.length > 0 ||
    halveHighest(pieceSet, buried, airspace) ||
    halveHighest(pieceSet, pinned, airspace)
  )
    return;
  if (pinned.length === 0) throw new DeadEnd("what remains is sealed in by matter that must stay");
  if (!pinned.some((piece) => pieceSet.unpin(piece))) pieceSet.drop(pinned[0]);
}

/** Halves the highest of some pieces that touches the air and can be cut, and says whether there was one. */
function halveHighest(pieceSet: PieceSet, pieces: Piece[], airspace: Airspace): boolean {
  const piece = pieces
    .toSorted((a, b) => b.box.max[1] - a.box.max[1])
    .find(({ box, posts }) => posts.length > 1 && touchesAir(box, airspace));
  if (piece) pieceSet.split(piece, halves(piece.box));
  return piece !== undefined;
}

/** The thickest slab at one end of a piece whose corners are all within reach. */
function cutOffExposed(piece: Piece, airspace: Airspace, undercutCost: number): Cut | undefined {
  const { box, posts } = piece;
  if (!posts.some((post) => airspace.isExposed(post.cell))) return undefined;
  const isExposed = (axis: number, at: number): boolean =>
    cornersOf(slice(box, axis, at, at)).every((corner) =>
      airspace.isExposed(airspace.lattice.cell(...corner)),
    );
  let best: Cut | undefined;
  for (const axis of AXES) {
    for (const [end, inward] of [
      [box.max[axis], -1],
      [box.min[axis], 1],
    ]) {
      if (sideOf(box, axis) === 1 || !isExposed(axis, end)) continue;
      let thickness = sideOf(box, axis) - 1;
      while (!isExposed(axis, end + inward * (thickness - 1))) thickness--;
      // The best piece is high and soon done with.
      const cutsLeft = sideOf(box, axis) / thickness;
      const isTop = axis === 1 && inward < 0;
      const rating = cutsLeft - HEIGHT_WEIGHT * box.min[1] + (isTop ? 0 : undercutCost);
      const parts = cutAfter(box, axis, inward > 0 ? end + thickness - 1 : end - thickness);
      if (!best || rating < best.rating) best = { piece, parts, rating };
    }
  }
  return best;
}

function touchesAir(box: Box, airspace: Airspace): boolean {
  let touches = false;
  airspace.lattice.forEachAround(box, (cell) => (touches ||= airspace.isOpen(cell)));
  return touches;
}
