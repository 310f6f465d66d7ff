import type { Random } from "@karakuri/runtime";
import type { Box } from "@karakuri/voxel";
import { AXES, gap, grow, MAX_SIDE, sideOf, slice, volume } from "../space/box.ts";
import type { Lump, Remainder } from "./remainder.ts";

/** A way to pick a box at a corner of some matter: take a slab at one end, a strip of that, then a box of that. */
export type Corner = { axis: number; fromTop: boolean; side: number }[];

/** One time in this many, a box that shrinks in height loses its top instead of its bottom. */
const TOP_LOSS_ODDS = 8;

export function randomCorner(random: Random): Corner {
  const axes = [...AXES];
  random.shuffle(axes);
  return axes.map((axis) => ({ axis, fromTop: axis === 1 || random.below(2) === 0, side: MAX_SIDE }));
}

/** Ways to pick a lump of the remainder that one command can void. Each gives undefined if it finds no matter. */
export class Picker {
  constructor(
    private readonly remainder: Remainder,
    private readonly random: Random,
  ) {}

  /** The lump at a corner of some matter, given its tight bounds. Lumps taken so, one by one, tile it neatly. */
  atCorner(bounds: Box, corner: Corner = randomCorner(this.random)): Lump | undefined {
    let lump: Lump | undefined = { box: bounds, count: 0 };
    for (const { axis, fromTop, side } of corner) {
      if (!lump) break;
      const { min, max }: Box = lump.box;
      const low = fromTop ? Math.max(min[axis], max[axis] - side + 1) : min[axis];
      lump = this.remainder.lumpIn(slice(lump.box, axis, low, Math.min(max[axis], low + side - 1)));
    }
    return lump;
  }

  /** A box with one face moved in, more often by a little than by a lot. */
  shrunk(box: Box): Lump | undefined {
    const { random } = this;
    const axis = random.below(AXES.length);
    const by = Math.ceil((sideOf(box, axis) - 1) * random.float() * Math.sqrt(random.float()));
    const [low, high] = [box.min[axis], box.max[axis]];
    const keepsTop = random.below(axis === 1 ? TOP_LOSS_ODDS : 2) > 0;
    return this.remainder.lumpIn(
      keepsTop ? slice(box, axis, low + by, high) : slice(box, axis, low, high - by),
    );
  }

  /** A box moved or stretched to hold another, as far as its size allows. */
  shiftedOver(box: Box, other: Box): Lump | undefined {
    const last = this.remainder.lattice.resolution - 1;
    let result = box;
    for (const axis of AXES) {
      const low = Math.max(0, Math.min(box.min[axis], other.min[axis]));
      const high = Math.min(last, Math.max(box.max[axis], other.max[axis]));
      const wish = low + this.random.below(Math.max(0, high - low + 1 - MAX_SIDE) + 1);
      const first = Math.max(Math.min(wish, other.min[axis]), other.max[axis] - MAX_SIDE + 1);
      result = slice(result, axis, first, Math.min(high, first + MAX_SIDE - 1));
    }
    return this.remainder.lumpIn(result);
  }

  /** A box of random size that holds another. */
  around(box: Box): Lump | undefined {
    return this.shiftedOver(grow(box, this.random.below(MAX_SIDE)), box);
  }

  /** The most of a lump that lies in one box clear of an obstacle. */
  clearOf(lump: Lump, obstacle: Box): Lump | undefined {
    const { box } = lump;
    if (gap(box, obstacle) > 0) return lump;
    return AXES.flatMap((axis) => [
      slice(box, axis, box.min[axis], obstacle.min[axis] - 1),
      slice(box, axis, obstacle.max[axis] + 1, box.max[axis]),
    ])
      .flatMap((part) => (volume(part) > 0 && this.remainder.lumpIn(part)) || [])
      .sort((a, b) => b.count - a.count)[0];
  }
}
