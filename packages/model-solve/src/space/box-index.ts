import type { Box } from "@karakuri/voxel";

/** Buckets are 8 voxels on a side. */
const BUCKET_BITS = 3;
const BOUNDS_PER_BOX = 6;

interface Bucket<Item> {
  items: Item[];
  /** Each item's `min` and `max`, side by side: following pointers to them would miss the cache each time. */
  bounds: number[];
}

/** Finds the items whose boxes overlap a region, through a coarse grid of buckets. */
export class BoxIndex<Item extends { readonly box: Box }> {
  private readonly side: number;
  private readonly buckets: Bucket<Item>[];

  constructor(private readonly resolution: number) {
    this.side = (resolution >> BUCKET_BITS) + 1;
    this.buckets = Array.from({ length: this.side ** 3 }, () => ({ items: [], bounds: [] }));
  }

  add(item: Item): void {
    const { min, max } = item.box;
    this.forEachBucket(item.box, ({ items, bounds }) => {
      items.push(item);
      bounds.push(min[0], min[1], min[2], max[0], max[1], max[2]);
    });
  }

  delete(item: Item): void {
    this.forEachBucket(item.box, ({ items, bounds }) => {
      const slot = items.indexOf(item);
      items[slot] = items[items.length - 1];
      items.pop();
      for (let i = BOUNDS_PER_BOX - 1; i >= 0; i--) {
        bounds[BOUNDS_PER_BOX * slot + i] = bounds[bounds.length - 1];
        bounds.pop();
      }
    });
  }

  overlapping(region: Box): Item[] {
    const found: Item[] = [];
    const { min, max } = region;
    this.forEachBucket(region, ({ items, bounds }, x, y, z) => {
      for (let slot = 0, at = 0; slot < items.length; slot++, at += BOUNDS_PER_BOX) {
        // An item may lie in many buckets. Only the one with the low corner of the overlap reports it.
        if (
          overlapStartsIn(x, bounds[at], bounds[at + 3], min[0], max[0]) &&
          overlapStartsIn(y, bounds[at + 1], bounds[at + 4], min[1], max[1]) &&
          overlapStartsIn(z, bounds[at + 2], bounds[at + 5], min[2], max[2])
        ) {
          found.push(items[slot]);
        }
      }
    });
    return found;
  }

  private forEachBucket(
    { min, max }: Box,
    visit: (bucket: Bucket<Item>, x: number, y: number, z: number) => void,
  ): void {
    const { side, buckets } = this;
    const [lastX, lastY, lastZ] = [this.bucketOf(max[0]), this.bucketOf(max[1]), this.bucketOf(max[2])];
    for (let x = this.bucketOf(min[0]); x <= lastX; x++) {
      for (let y = this.bucketOf(min[1]); y <= lastY; y++) {
        for (let z = this.bucketOf(min[2]); z <= lastZ; z++)
          visit(buckets[(x * side + y) * side + z], x, y, z);
      }
    }
  }

  private bucketOf(coordinate: number): number {
    return Math.max(0, Math.min(this.resolution - 1, coordinate)) >> BUCKET_BITS;
  }
}

function overlapStartsIn(
  bucket: number,
  from: number,
  to: number,
  otherFrom: number,
  otherTo: number,
): boolean {
  const start = Math.max(from, otherFrom);
  return start <= to && start <= otherTo && start >> BUCKET_BITS === bucket;
}
