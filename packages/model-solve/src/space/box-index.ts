import type { Box } from "@karakuri/voxel";
import { gap } from "./box.ts";

/** Buckets are 8 voxels on a side. */
const BUCKET_BITS = 3;

/** Finds the items whose boxes overlap a region, through a coarse grid of buckets. */
export class BoxIndex<Item extends { readonly box: Box }> {
  private readonly side: number;
  private readonly buckets: Item[][];

  constructor(private readonly resolution: number) {
    this.side = (resolution >> BUCKET_BITS) + 1;
    this.buckets = Array.from({ length: this.side ** 3 }, () => []);
  }

  add(item: Item): void {
    this.forEachBucket(item.box, (bucket) => bucket.push(item));
  }

  delete(item: Item): void {
    this.forEachBucket(item.box, (bucket) => {
      bucket[bucket.indexOf(item)] = bucket[bucket.length - 1];
      bucket.pop();
    });
  }

  overlapping(region: Box): Item[] {
    const found: Item[] = [];
    const { min } = region;
    this.forEachBucket(region, (bucket, x, y, z) => {
      for (const item of bucket) {
        // An item may lie in many buckets. Only the one with the low corner of the overlap reports it.
        const low = item.box.min;
        if (
          Math.max(low[0], min[0]) >> BUCKET_BITS === x &&
          Math.max(low[1], min[1]) >> BUCKET_BITS === y &&
          Math.max(low[2], min[2]) >> BUCKET_BITS === z &&
          gap(item.box, region) === 0
        ) {
          found.push(item);
        }
      }
    });
    return found;
  }

  private forEachBucket(
    { min, max }: Box,
    visit: (bucket: Item[], x: number, y: number, z: number) => void,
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
