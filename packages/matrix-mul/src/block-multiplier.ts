import type { Matrix } from "./matrix.ts";

/** The kernel works on tiles of this many rows and columns. */
const TILE = 4;
/** The side of the largest block of the product. Larger ones repack less, but B's slice must stay in cache. */
export const MAX_BLOCK_SIDE = 512;
/** How much of the shared dimension one pass takes. */
const SLICE_DEPTH = 256;

const BYTES = Float64Array.BYTES_PER_ELEMENT;
const WASM_PAGE_BYTES = 65_536;

// The kernel's memory, counted in numbers.
const STAGE = 0;
const A_PANEL = STAGE + TILE * SLICE_DEPTH;
const B_PANELS = A_PANEL + TILE * SLICE_DEPTH;
const C_BLOCK = B_PANELS + SLICE_DEPTH * MAX_BLOCK_SIDE;
const END = C_BLOCK + MAX_BLOCK_SIDE * MAX_BLOCK_SIDE;

interface Kernel {
  memory: WebAssembly.Memory;
  packRows(rows: number, stride: number, panel: number, depth: number): void;
  packColumns(row: number, panels: number, panelBytes: number, count: number): void;
  multiplyPanels(a: number, b: number, c: number, stride: number, depth: number, count: number): void;
}

/** A rectangle of the product. */
export interface Block {
  top: number;
  left: number;
  height: number;
  width: number;
}

/**
 * Computes one block of a product at a time, in a few megabytes of the kernel's own memory. The matrices stay
 * outside it, so WebAssembly's 4 GiB is no limit. A tile that overhangs the block computes on stale numbers, but
 * only in cells that are never copied out.
 */
export class BlockMultiplier {
  private readonly kernel: Kernel;
  private readonly memory: Float64Array;

  constructor(module: WebAssembly.Module) {
    this.kernel = new WebAssembly.Instance(module).exports as unknown as Kernel;
    this.kernel.memory.grow(Math.ceil((END * BYTES) / WASM_PAGE_BYTES));
    this.memory = new Float64Array(this.kernel.memory.buffer);
  }

  clear(block: Block): void {
    this.memory.fill(0, C_BLOCK, C_BLOCK + padded(block.height) * padded(block.width));
  }

  /** Adds the terms for k from `start`, as many as one slice holds. Returns how many that was. */
  addSlice(a: Matrix, b: Matrix, { top, left, height, width }: Block, start: number): number {
    const { kernel, memory } = this;
    const depth = Math.min(SLICE_DEPTH, a.columns - start);
    const stride = padded(width);
    const panels = stride / TILE;
    for (let k = 0; k < depth; k++) {
      const from = (start + k) * b.columns + left;
      memory.set(b.values.subarray(from, from + width), STAGE);
      kernel.packColumns(STAGE * BYTES, (B_PANELS + k * TILE) * BYTES, depth * TILE * BYTES, panels);
    }
    for (let row = 0; row < height; row += TILE) {
      for (let i = 0; i < Math.min(TILE, height - row); i++) {
        const from = (top + row + i) * a.columns + start;
        memory.set(a.values.subarray(from, from + depth), STAGE + i * SLICE_DEPTH);
      }
      kernel.packRows(STAGE * BYTES, SLICE_DEPTH * BYTES, A_PANEL * BYTES, depth);
      kernel.multiplyPanels(
        A_PANEL * BYTES,
        B_PANELS * BYTES,
        (C_BLOCK + row * stride) * BYTES,
        stride * BYTES,
        depth,
        panels,
      );
    }
    return depth;
  }

  copyTo(product: Matrix, { top, left, height, width }: Block): void {
    for (let row = 0; row < height; row++) {
      const from = C_BLOCK + row * padded(width);
      product.values.set(this.memory.subarray(from, from + width), (top + row) * product.columns + left);
    }
  }
}

/** Rounds up to whole tiles. */
export function padded(length: number): number {
  return Math.ceil(length / TILE) * TILE;
}
