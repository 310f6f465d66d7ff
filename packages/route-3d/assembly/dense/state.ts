// What the dense negotiation keeps in memory. Costs are bytes, and a cell that costs 255 cannot be entered.

/** A longer route is passed over. */
export const MAX_ROUTE_CELLS: i32 = 48;

/** A pair and its route. The start is never further along z than the end. */
@unmanaged
export class Net {
  start: i32;
  /** From the start to the end, in cells. */
  gapX: i32;
  gapY: i32;
  gapZ: i32;
  /** The cells of its route, or 0. They follow this record. */
  length: i32;
  /** How often in a row it has failed to get in. */
  failures: i32;
}

export const NET_BYTES: usize = offsetof<Net>() + 4 * MAX_ROUTE_CELLS;

export function cellsOf(net: Net): usize {
  return changetype<usize>(net) + offsetof<Net>();
}

export function allocate(bytes: usize, value: u8): usize {
  const start = heap.alloc(bytes);
  memory.fill(start, value, bytes);
  return start;
}

let randomState: u32 = 1;

export function seedRandom(seed: u32): void {
  randomState = seed | 1;
}

/** From 0 up to `count`, by Marsaglia's xorshift. */
export function randomBelow(count: i32): i32 {
  randomState ^= randomState << 13;
  randomState ^= randomState >>> 17;
  randomState ^= randomState << 5;
  return <i32>((<u64>randomState * <u64>count) >>> 32);
}
