import { platform } from "#platform";

type NumberArray =
  Int8Array | Uint8Array | Int16Array | Uint16Array | Int32Array | Uint32Array | Float32Array | Float64Array;

interface ArrayKind<Items> {
  new (buffer: ArrayBufferLike): Items;
  BYTES_PER_ELEMENT: number;
}

const FIRST_CAPACITY = 1024;

/** An array that workers get without a copy: `sharedArray(Int32Array, n)`. In a browser it is a plain one. */
export function sharedArray<Items extends NumberArray>(Kind: ArrayKind<Items>, length: number): Items {
  return new Kind(new platform.Memory(length * Kind.BYTES_PER_ELEMENT));
}

/** The array itself if workers can already share it, or else a copy that they can. */
export function toShared<Items extends NumberArray>(array: Items): Items {
  if (array.buffer instanceof platform.Memory) return array;
  const copy = sharedArray(array.constructor as unknown as ArrayKind<Items>, array.length);
  copy.set(array);
  return copy;
}

/** The array itself if it has room for `length` items, or else a copy at least twice as long. */
export function withRoom<Items extends NumberArray>(array: Items, length: number): Items {
  if (length <= array.length) return array;
  const larger = new (array.constructor as new (length: number) => Items)(Math.max(length, 2 * array.length));
  larger.set(array);
  return larger;
}

/** A typed array that grows at its end. */
export class GrowingList<Items extends NumberArray> {
  /** Only the first `length` count. */
  items: Items;
  length = 0;

  constructor(Kind: new (capacity: number) => Items, capacity = FIRST_CAPACITY) {
    this.items = new Kind(capacity);
  }

  push(value: number): void {
    if (this.length === this.items.length) this.items = withRoom(this.items, this.length + 1);
    this.items[this.length++] = value;
  }

  /** The items so far, until the next `push`. */
  view(): Items {
    return this.items.subarray(0, this.length) as Items;
  }

  copy(): Items {
    return this.items.slice(0, this.length) as Items;
  }
}
