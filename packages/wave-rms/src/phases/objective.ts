import type { Budget } from "@karakuri/runtime";
import { highestHarmonic, type Tones } from "./tones.ts";
import { powerOfTwoFrom } from "./waveform.ts";

/** An array of one float for each tone, in the kernel's memory. */
export type Vector = number & { readonly vector: unique symbol };

interface Kernel {
  memory: WebAssembly.Memory;
  allocate(bytes: number): number;
  setTones(harmonics: Vector, amplitudes: Vector, bytes: number): void;
  createGrid(size: number): number;
  evaluate(grid: number, squarings: number, phases: Vector, gradient: Vector, preconditioner: Vector): number;
  dot(a: Vector, b: Vector, bytes: number): number;
  combine(out: Vector, aScale: number, a: Vector, bScale: number, b: Vector, bytes: number): void;
  multiply(out: Vector, a: Vector, b: Vector, bytes: number): void;
}

/** How closely the smooth objective follows the peak. */
export interface Norm {
  /** The norm's power is 2 + 2^(squarings + 1). */
  squarings: number;
  samplesPerHarmonic: number;
}

/** Work is counted in samples evaluated. */
export const SAMPLES_PER_SECOND = 200e6;
/** The bookkeeping of one step, in samples. */
const EVALUATION_OVERHEAD = 200;

const VECTOR_BYTES = 16;
const MIN_GRID = 16;
/** A finer grid falls out of the cache. This still gives 10,000 harmonics 50 samples each. */
const MAX_GRID = 1 << 19;

/** The log of a wave's Lq norm as a function of its phases (Guillaume and others, 1991), with vectors to move on it. */
export class Objective {
  readonly tones: Tones;
  /** Set by `evaluate`: the inverse of each phase's curvature, roughly. */
  readonly preconditioner: Vector;
  private readonly budget: Budget;
  private readonly kernel: Kernel;
  private readonly bytes: number;
  private readonly grids = new Map<number, number>();
  private grid = 0;
  private gridSize = 0;
  private squarings = 0;

  constructor(module: WebAssembly.Module, tones: Tones, budget: Budget) {
    this.tones = tones;
    this.budget = budget;
    this.kernel = new WebAssembly.Instance(module).exports as unknown as Kernel;
    this.bytes = Math.ceil(tones.harmonics.length / 4) * VECTOR_BYTES;
    this.preconditioner = this.vector();
    const harmonics = this.vector();
    const amplitudes = this.vector();
    new Int32Array(this.kernel.memory.buffer, harmonics).set(tones.harmonics);
    this.view(amplitudes).set(tones.amplitudes);
    this.kernel.setTones(harmonics, amplitudes, this.bytes);
  }

  vector(): Vector {
    return this.kernel.allocate(this.bytes) as Vector;
  }

  /** Good only until the next call of `vector` or `setNorm`, which may move the memory. */
  view(vector: Vector): Float32Array {
    return new Float32Array(this.kernel.memory.buffer, vector, this.tones.harmonics.length);
  }

  samplesAt({ samplesPerHarmonic }: Norm): number {
    const samples = powerOfTwoFrom(samplesPerHarmonic * highestHarmonic(this.tones));
    return Math.min(MAX_GRID, Math.max(MIN_GRID, samples));
  }

  setNorm(norm: Norm): void {
    this.squarings = norm.squarings;
    this.gridSize = this.samplesAt(norm);
    this.grid = this.grids.get(this.gridSize) ?? this.kernel.createGrid(this.gridSize);
    this.grids.set(this.gridSize, this.grid);
  }

  evaluate(phases: Vector, gradient: Vector): number {
    this.budget.spend(this.gridSize + EVALUATION_OVERHEAD);
    return this.kernel.evaluate(this.grid, this.squarings, phases, gradient, this.preconditioner);
  }

  dot(a: Vector, b: Vector): number {
    return this.kernel.dot(a, b, this.bytes);
  }

  /** out = aScale a + bScale b */
  combine(out: Vector, aScale: number, a: Vector, bScale: number, b: Vector): void {
    this.kernel.combine(out, aScale, a, bScale, b, this.bytes);
  }

  multiply(out: Vector, a: Vector, b: Vector): void {
    this.kernel.multiply(out, a, b, this.bytes);
  }

  copy(out: Vector, source: Vector): void {
    this.combine(out, 1, source, 0, source);
  }
}
