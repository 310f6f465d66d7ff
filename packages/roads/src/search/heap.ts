import { withRoom } from "@karakuri/runtime";

/** A binary heap of integers, the least key first. To lower a key, push again and skip the stale entry. */
export class Heap {
  size = 0;
  private keys = new Float64Array(256);
  private items = new Int32Array(256);

  get leastKey(): number {
    return this.keys[0];
  }

  push(item: number, key: number): void {
    if (this.size === this.keys.length) {
      this.keys = withRoom(this.keys, this.size + 1);
      this.items = withRoom(this.items, this.size + 1);
    }
    const { keys, items } = this;
    let i = this.size++;
    while (i > 0) {
      const parent = (i - 1) >> 1;
      if (keys[parent] <= key) break;
      keys[i] = keys[parent];
      items[i] = items[parent];
      i = parent;
    }
    keys[i] = key;
    items[i] = item;
  }

  pop(): number {
    const { keys, items } = this;
    const least = items[0];
    const size = --this.size;
    const key = keys[size];
    let i = 0;
    for (let child = 1; child < size; child = 2 * i + 1) {
      // The entry past the end is the one being placed, so it is safe to look at.
      child += +(keys[child + 1] < keys[child]);
      if (keys[child] >= key) break;
      keys[i] = keys[child];
      items[i] = items[child];
      i = child;
    }
    keys[i] = key;
    items[i] = items[size];
    return least;
  }
}
