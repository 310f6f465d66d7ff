import type { Point } from "@karakuri/voxel";
import type { BoxTree } from "./geometry/box-tree.ts";
import { segmentsOf } from "./geometry/polyline.ts";
import { between, distance } from "./geometry/vector.ts";
import type { Walls } from "./geometry/walls.ts";

/** The cables near each block of the scene are listed once, as a search tests many short links there. */
const BLOCKS_IN_SPAN = 80;
/** More than the blocks across anywhere that a cable goes. */
const KEY_STRIDE = 1 << 12;

/** Something to keep away from, and by how much. */
export interface Obstacle {
  tree: BoxTree;
  spacing: number;
}

/** Where one cable's centre line may go. */
export class FreeSpace {
  private readonly blockSide: number;
  private readonly cablesOfBlocks = new Map<number, Obstacle[]>();

  /** @param gap The least distance to a wall. */
  constructor(
    readonly walls: Walls,
    readonly gap: number,
    readonly cables: Obstacle[],
  ) {
    this.blockSide = walls.span / BLOCKS_IN_SPAN;
  }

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
    const isShort = distance(from, to) < this.blockSide;
    const cables = isShort ? this.cablesNear(between(from, to, 0.5)) : this.cables;
    this.walls.probe.aim(from, to, 0);
    return !cables.some((cable) => this.isWithin(cable, 0));
  }

  /** The cables that may be in the way of a segment no longer than a block, whose middle is at a point. */
  private cablesNear(point: Point): Obstacle[] {
    const { blockSide, cablesOfBlocks } = this;
    const block = point.map((at) => Math.round(at / blockSide));
    const key = (block[0] * KEY_STRIDE + block[1]) * KEY_STRIDE + block[2];
    let near = cablesOfBlocks.get(key);
    if (!near) {
      const centre = block.map((at) => at * blockSide) as Point;
      this.walls.probe.aim(centre, centre, 0);
      near = this.cables.filter((cable) => this.isWithin(cable, (blockSide * (Math.sqrt(3) + 1)) / 2));
      cablesOfBlocks.set(key, near);
    }
    return near;
  }

  /** Whether the probe comes within a cable's spacing, and `more`. */
  private isWithin({ tree, spacing }: Obstacle, more: number): boolean {
    const { probe } = this.walls;
    probe.distance = spacing + more;
    tree.measure(probe, spacing + more);
    return probe.distance < spacing + more;
  }
}
