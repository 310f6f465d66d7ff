/** Cells as bits, in which a run along z is measured in one go. */
export class CellSet {
  /** With a spare word at each end, so that any cell has 32 bits on either side. */
  private readonly words: Int32Array;

  /** @param mask 1 for each cell of the set. */
  constructor(mask: Uint8Array) {
    this.words = new Int32Array((mask.length >> 5) + 3);
    for (let cell = 0; cell < mask.length; cell++) this.words[(cell >> 5) + 1] |= mask[cell] << cell;
  }

  has(cell: number): boolean {
    return ((this.words[(cell >> 5) + 1] >>> cell) & 1) === 1;
  }

  delete(cell: number): void {
    this.words[(cell >> 5) + 1] &= ~(1 << cell);
  }

  /** How many cells in a row are in the set, from one on in a direction (1 or -1), up to 32. */
  run(cell: number, direction: number): number {
    if (direction < 0) return Math.clz32(~this.bitsFrom(cell - 31));
    const bits = this.bitsFrom(cell);
    return 32 - Math.clz32(bits & ~(bits + 1));
  }

  private bitsFrom(cell: number): number {
    const word = (cell >> 5) + 1;
    // Shifts count modulo 32, so one by 32 has to be made in two.
    return (this.words[word] >>> cell) | ((this.words[word + 1] << 1) << ~cell);
  }
}
