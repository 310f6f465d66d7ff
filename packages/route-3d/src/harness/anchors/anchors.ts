import type { Point } from "@karakuri/voxel";
import type { Segment } from "../geometry/polyline.ts";
import type { Terminal } from "../harness.ts";

/** The straight start of a cable, from a terminal to where it is clear of the walls. */
export interface Lead extends Terminal {
  /** Where it is out of the wall: the terminal itself, unless that lies on or under a surface. */
  foot: Point;
  end: Point;
}

/** The parts of a cable's route that are settled before any search, and kept free for it. */
export interface Anchors {
  leads: [Lead, Lead];
  /** Where it passes its way points. */
  spots: Point[];
}

/** Why a cable can have no route. */
export class Flaw {
  /** @param isItsOwn False if it clashes with another cable, which might have been left out in its place. */
  constructor(
    readonly reason: string,
    readonly isItsOwn = true,
  ) {}
}

export function segmentsOfAnchors({ leads, spots }: Anchors): Segment[] {
  return [...leads.map(({ at, end }): Segment => [at, end]), ...spots.map((spot): Segment => [spot, spot])];
}
