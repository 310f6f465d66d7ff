import { sharedArray } from "@karakuri/runtime";
import { type Block, type BlockMultiplier, MAX_BLOCK_SIDE, padded } from "./block-multiplier.ts";
import { createMatrix, type Matrix } from "./matrix.ts";

const MIN_BLOCK_SIDE = 64;
/** With this many blocks each, threads finish close together. */
const BLOCKS_PER_THREAD = 8;

/** One product that threads work on together, each taking the next block that is free. */
export interface SharedProduct {
  a: Matrix;
  b: Matrix;
  product: Matrix;
  blockHeight: number;
  blockWidth: number;
  /** One cell of shared memory: the number of the next free block. */
  nextBlock: Int32Array;
}

function evenSide(length: number, maxSide: number): number {
  return padded(length / Math.ceil(length / maxSide)) || maxSide;
}

export function planProduct(a: Matrix, b: Matrix, threads: number): SharedProduct {
  const wanted = threads > 1 ? threads * BLOCKS_PER_THREAD : 1;
  let side = MAX_BLOCK_SIDE;
  while (side > MIN_BLOCK_SIDE && Math.ceil(a.rows / side) * Math.ceil(b.columns / side) < wanted) side /= 2;
  return {
    a,
    b,
    product: createMatrix(a.rows, b.columns),
    blockHeight: evenSide(a.rows, side),
    blockWidth: evenSide(b.columns, side),
    nextBlock: sharedArray(Int32Array, 1),
  };
}

/** Works on free blocks until none is left. After each slice it yields about what share of all blocks is done. */
export function* workOn(job: SharedProduct, multiplier: BlockMultiplier): Generator<number> {
  const { a, b, product, blockHeight, blockWidth } = job;
  const across = Math.ceil(product.columns / blockWidth);
  const count = across * Math.ceil(product.rows / blockHeight);
  for (
    let index = Atomics.add(job.nextBlock, 0, 1);
    index < count;
    index = Atomics.add(job.nextBlock, 0, 1)
  ) {
    const top = Math.floor(index / across) * blockHeight;
    const left = (index % across) * blockWidth;
    const block: Block = {
      top,
      left,
      height: Math.min(blockHeight, product.rows - top),
      width: Math.min(blockWidth, product.columns - left),
    };
    multiplier.clear(block);
    for (let k = 0; k < a.columns; ) {
      k += multiplier.addSlice(a, b, block, k);
      yield (index + k / a.columns) / count;
    }
    multiplier.copyTo(product, block);
  }
}
