/** With seven bits pending, this many more still fit in 32. */
const MAX_BITS = 24;

/** Packs bits into bytes, highest first. */
export class BitWriter {
  private readonly bytes: Uint8Array;
  private length = 0;
  private pending = 0;
  private pendingBits = 0;

  constructor(capacity: number) {
    this.bytes = new Uint8Array(capacity);
  }

  /** The whole bytes so far. */
  get written(): Uint8Array {
    return this.bytes.subarray(0, this.length);
  }

  clear(): void {
    this.length = 0;
  }

  /** Writes the lowest `bits` of a number, up to 32. */
  write(value: number, bits: number): void {
    if (bits > MAX_BITS) {
      this.write(value >> 16, bits - 16);
      this.write(value, 16);
      return;
    }
    this.pending = (this.pending << bits) | (value & ((1 << bits) - 1));
    this.pendingBits += bits;
    while (this.pendingBits >= 8) {
      this.pendingBits -= 8;
      this.bytes[this.length++] = this.pending >> this.pendingBits;
    }
  }

  /** Rice's code of each value: its high part as that many zeros and a one, and then its low `parameter` bits. */
  writeRice(values: Int32Array, start: number, end: number, parameter: number): void {
    const stop = 1 << parameter;
    for (let i = start; i < end; i++) {
      let zeros = values[i] >> parameter;
      while (zeros > 0 && zeros + parameter >= MAX_BITS) {
        const run = Math.min(zeros, MAX_BITS);
        this.write(0, run);
        zeros -= run;
      }
      this.write(stop | (values[i] & (stop - 1)), zeros + 1 + parameter);
    }
  }

  padToByte(): void {
    this.write(0, (8 - this.pendingBits) % 8);
  }
}
