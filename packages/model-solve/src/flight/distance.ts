import { MAX_LEG, MAX_STRAIGHT } from "@karakuri/nanobot";
import { MAX_RESOLUTION } from "@karakuri/voxel";

/**
 * What a distance along one axis costs in an empty cube, in half moves: an SMove is two halves, and each leg
 * of an LMove is one.
 */
const HALVES = Uint8Array.from({ length: MAX_RESOLUTION + 2 }, (_, distance) => {
  const rest = distance % MAX_STRAIGHT;
  return 2 * Math.floor(distance / MAX_STRAIGHT) + (rest === 0 ? 0 : rest <= MAX_LEG ? 1 : 2);
});

/** The same, for a bot that may stop one voxel short. */
const HALVES_TO_REACH = HALVES.map((_, distance) => HALVES[Math.max(0, distance - 1)]);

/** The fewest moves that cover an offset when nothing is in the way. */
export function movesOver(dx: number, dy: number, dz: number): number {
  return (HALVES[Math.abs(dx)] + HALVES[Math.abs(dy)] + HALVES[Math.abs(dz)] + 1) >> 1;
}

/** About the fewest moves that bring a voxel at an offset within reach, and never too many. */
export function movesToReach(dx: number, dy: number, dz: number): number {
  const halves =
    HALVES_TO_REACH[Math.abs(dx)] + HALVES_TO_REACH[Math.abs(dy)] + HALVES_TO_REACH[Math.abs(dz)];
  if (halves > 0) return (halves + 1) >> 1;
  // A bot reaches across faces and edges, but not across corners.
  return dx * dy * dz === 0 ? 0 : 1;
}
