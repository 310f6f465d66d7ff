/** An entry is two halves of a key and two values. */
const FIELDS = 4;
const FIRST_ENTRIES = 2 ** 12;
const MAX_PROBES = 8;

/** Spreads the bits of an integer, to make part of a key (the finaliser of MurmurHash3). */
export function mixBits(value: number): number {
  let bits = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return bits ^ (bits >>> 16);
}

/**
 * A search's memory of positions: two integers for each 64-bit hash, which comes as two signed halves. It grows
 * to its limit, and then forgets old entries to make room.
 */
export class MemoTable {
  /** The values that the last successful `load` found. */
  first = 0;
  second = 0;
  private cells = new Int32Array(FIELDS * FIRST_ENTRIES);
  private entries = 0;
  private readonly maxBytes: number;

  constructor(maxBytes: number) {
    this.maxBytes = maxBytes;
  }

  load(keyA: number, keyB: number): boolean {
    const { cells } = this;
    const at = this.slotOf(keyA, keyB);
    if (cells[at] !== keyA || cells[at + 1] !== (keyB | 1)) return false;
    this.first = cells[at + 2];
    this.second = cells[at + 3];
    return true;
  }

  save(keyA: number, keyB: number, first: number, second: number): void {
    const { cells } = this;
    const at = this.slotOf(keyA, keyB);
    if (cells[at + 1] === 0) this.entries++;
    cells[at] = keyA;
    // An odd key is never taken for an empty slot.
    cells[at + 1] = keyB | 1;
    cells[at + 2] = first;
    cells[at + 3] = second;
    if (2 * FIELDS * this.entries > cells.length && 2 * cells.byteLength <= this.maxBytes) this.grow();
  }

  /** The key's slot, or else a free one, or else one to overwrite. */
  private slotOf(keyA: number, keyB: number): number {
    const { cells } = this;
    const mask = cells.length - 1;
    for (let probe = 0; probe < MAX_PROBES; probe++) {
      const at = Math.imul(keyA + probe, FIELDS) & mask;
      if (cells[at + 1] === 0 || (cells[at] === keyA && cells[at + 1] === (keyB | 1))) return at;
    }
    return Math.imul(keyA + ((keyB >>> 1) % MAX_PROBES), FIELDS) & mask;
  }

  private grow(): void {
    const old = this.cells;
    this.cells = new Int32Array(2 * old.length);
    this.entries = 0;
    for (let at = 0; at < old.length; at += FIELDS)
      if (old[at + 1] !== 0) this.save(old[at], old[at + 1], old[at + 2], old[at + 3]);
  }
}
