/** A cyclic redundancy check as FLAC and Ogg use them: highest bit first, from zero. */
export class Crc {
  private readonly table: Int32Array;

  /** The sum is kept in the top `bits` of 32, so that one step serves every width. */
  constructor(polynomial: number, bits: number) {
    this.table = Int32Array.from({ length: 256 }, (_, byte) => {
      let sum = byte << 24;
      for (let bit = 0; bit < 8; bit++) sum = sum < 0 ? (sum << 1) ^ (polynomial << (32 - bits)) : sum << 1;
      return sum;
    });
  }

  step(sum: number, byte: number): number {
    return (sum << 8) ^ this.table[(sum >>> 24) ^ byte];
  }

  of(bytes: Uint8Array, start = 0): number {
    let sum = start;
    for (let i = 0; i < bytes.length; i++) sum = this.step(sum, bytes[i]);
    return sum;
  }
}
