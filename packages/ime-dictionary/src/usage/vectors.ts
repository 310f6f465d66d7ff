export const VECTOR_DIMENSIONS = 256;
/** Components of a unit vector are stored times this, rounded to four bits. */
const SCALE = 40;
const PAGE_BYTES = 1 << 16;

export function packVectors(vectors: Float64Array[]): Uint8Array {
  const nibble = (value: number): number => Math.max(-8, Math.min(7, Math.round(value * SCALE))) & 0x0f;
  const rowBytes = VECTOR_DIMENSIONS / 2;
  return new Uint8Array(vectors.length * rowBytes).map((_, at) => {
    const [vector, i] = [vectors[Math.floor(at / rowBytes)], 2 * (at % rowBytes)];
    return (nibble(vector[i]) << 4) | nibble(vector[i + 1]);
  });
}

/** The cosine of the vectors in two rows, through the SIMD kernel in `assembly/similarity.ts`. */
export function similarityOf(
  kernel: WebAssembly.Module,
  packed: Uint8Array,
): (rowA: number, rowB: number) => number {
  const { memory, dot } = new WebAssembly.Instance(kernel).exports as {
    memory: WebAssembly.Memory;
    dot: (rowA: number, rowB: number) => number;
  };
  memory.grow(Math.ceil(packed.length / PAGE_BYTES));
  new Uint8Array(memory.buffer).set(packed);
  return (rowA, rowB) => dot(rowA, rowB) / (SCALE * SCALE);
}
