import type { Point } from "@karakuri/voxel";
import type { BoxTree } from "./geometry/box-tree.ts";
import { segmentsOf } from "./geometry/polyline.ts";
import type { Walls } from "./geometry/walls.ts";

/** Something to keep away from, and by how much. */
export interface Obstacle {
  tree: BoxTree;
  spacing: number;
}

/** Where one cable's centre line may go. */
export class FreeSpace {
  /** @param gap The least distance to a wall. */
  constructor(
    readonly walls: Walls,
    readonly gap: number,
    readonly cables: Obstacle[],
  ) {}

  with(more: Obstacle[]): FreeSpace {
    return new FreeSpace(this.walls, this.gap, [...more, ...this.cables]);
  }

  holds(from: Point, to: Point): boolean {
    return this.walls.isClear(from, to, this.gap) && this.missesCables(from, to);
  }

  holdsLine(points: Point[]): boolean {
    return segmentsOf(points).every(([from, to]) => this.holds(from, to));
  }

  missesCables(from: Point, to: Point): boolean {
    const { probe } = this.walls;
    probe.aim(from, to, 0);
    for (const { tree, spacing } of this.cables) {
      probe.distance = spacing;
      tree.measure(probe, spacing);
      if (probe.distance < spacing) return false;
    }
    return true;
  }
}
