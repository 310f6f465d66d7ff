import { mixBits, Random } from "@karakuri/runtime";

/** A 64-bit Zobrist hash of a position, in two halves. Toggling a thing twice leaves it as it was. */
export class Hash {
  readonly halves = new Int32Array(2);
  private readonly letterKeys: Int32Array;
  private readonly edgeKeys: Int32Array;

  constructor(letters: number, edges: number) {
    const random = new Random(0);
    this.letterKeys = Int32Array.from({ length: 2 * letters }, () => random.bits());
    this.edgeKeys = Int32Array.from({ length: 2 * edges }, () => random.bits());
  }

  set(a: number, b: number): void {
    this.halves[0] = a;
    this.halves[1] = b;
  }

  toggleLetter(letter: number): void {
    this.halves[0] ^= this.letterKeys[2 * letter];
    this.halves[1] ^= this.letterKeys[2 * letter + 1];
  }

  toggleEdge(edge: number, count: number): void {
    if (count === 0) return;
    this.halves[0] ^= mixBits(this.edgeKeys[2 * edge] + count);
    this.halves[1] ^= mixBits(this.edgeKeys[2 * edge + 1] + count);
  }
}
