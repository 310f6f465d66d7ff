import type { Box } from "@karakuri/voxel";
import type { Airspace } from "../flight/airspace.ts";
import { DeadEnd, type Meter } from "../meter.ts";
import { AXES, cornersOf, cutAfter, halves, sideOf, slice } from "../space/box.ts";
import type { Piece, Pile } from "./pile.ts";

/** A way to cut a piece in two. */
interface Cut {
  piece: Piece;
  parts: Box[];
  /** Lower is better. */
  rating: number;
}

/** How many pieces are cut at one standstill, so that several crews have work. */
const CUTS_AT_ONCE = 3;
/** Sets the kinds of cut apart in a rating. */
const TIER = 1e6;
const UNPINS_TRIED = 64;
const WORK_PER_PIECE = 60;

/**
 * Makes some piece ready, or at least smaller, when none is ready. In order of preference: finds other support
 * for what hangs on a piece, cuts off a part that is within reach, halves a piece, or lets something float.
 */
export function breakStandstill(pile: Pile, airspace: Airspace, meter: Meter): void {
  const pieces = [...pile.remaining];
  meter.spend(pieces.length * WORK_PER_PIECE);
  for (const piece of pieces) pile.uncover(piece);
  if (pile.ready.length > 0) return;
  const pinned = pieces.filter((piece) => piece.state === "pinned").sort((a, b) => b.rank - a.rank);
  if (pinned.slice(0, UNPINS_TRIED).some((piece) => pile.unpin(piece))) return;
  const cuts = pieces.flatMap((piece) => bestCut(piece, airspace) ?? []).sort((a, b) => a.rating - b.rating);
  for (const { piece, parts, rating } of cuts.slice(0, CUTS_AT_ONCE)) {
    if (rating < cuts[0].rating + TIER / 2) pile.split(piece, parts);
  }
  if (cuts.length > 0) return;
  if (pinned.length === 0) throw new DeadEnd("what remains is sealed in by matter that must stay");
  if (!pinned.some((piece) => pile.unpin(piece))) pile.drop(pinned[0]);
}

function bestCut(piece: Piece, airspace: Airspace): Cut | undefined {
  const { box, posts } = piece;
  if (posts.length === 1) return undefined;
  if (piece.state === "buried" && posts.some((post) => airspace.isExposed(post.cell))) {
    const cut = cutOffExposed(piece, airspace);
    if (cut) return cut;
  }
  if (!touchesAir(box, airspace)) return undefined;
  return { piece, parts: halves(box), rating: (piece.state === "buried" ? TIER : 2 * TIER) - box.max[1] };
}

/** The thickest slab at one end of a piece whose corners are all within reach. */
function cutOffExposed(piece: Piece, airspace: Airspace): Cut | undefined {
  const { box } = piece;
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
      const rating = piece.notBefore + sideOf(box, axis) / thickness - box.max[1] / 2;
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
