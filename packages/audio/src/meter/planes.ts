import { compileWasm } from "@karakuri/runtime";
import type { Layout } from "../pcm.ts";
import { allocateDoubles, SLACK_BYTES, Unpacker, type UnpackKernel } from "./unpacker.ts";
import { kWeighting } from "./weighting.ts";

interface Kernel extends UnpackKernel {
  measurePlane(plane: number, frames: number, out: number): void;
  sum(plane: number, frames: number): number;
  mix(first: number, second: number, frames: number, out: number): void;
  truePeak(plane: number, frames: number, line: number, known: number, samplePeak: number): number;
  kWeightPair(
    first: number,
    second: number,
    frames: number,
    coefficients: number,
    state: number,
    firstWeight: number,
    secondWeight: number,
  ): number;
}

/** So few that the bytes and their planes stay in the first-level cache. */
export const MAX_PLANE_FRAMES = 1024;
const FILTER_STATE_BYTES = 64;

let compiled: WebAssembly.Module | undefined;

/** A short run of frames, split by channel in the kernel's memory, and what the kernel can tell of it. */
export class Planes {
  /** Where the caller puts the bytes of the frames to `load`. */
  readonly staging: Uint8Array;
  /** The number of one more plane, which `mixFrontPair` fills. */
  readonly mono: number;
  private readonly kernel: Kernel;
  private readonly planes: number[];
  private readonly truePeakLines: number[];
  private readonly filterStates: number;
  private readonly coefficients: number;
  private readonly unpacker: Unpacker;
  /** For each plane, the sum of its squares and its peak. */
  private readonly figures: Float64Array;
  private frames = 0;

  constructor(layout: Layout) {
    compiled ??= compileWasm(import.meta, "meter.wasm");
    this.kernel = new WebAssembly.Instance(compiled).exports as unknown as Kernel;
    const allocate = (bytes: number): number => this.kernel.allocate(bytes + SLACK_BYTES);
    this.mono = layout.channels;
    this.planes = Array.from({ length: layout.channels + 1 }, () => allocate(8 * MAX_PLANE_FRAMES));
    this.truePeakLines = this.planes.map(() => allocate(4 * MAX_PLANE_FRAMES));
    this.filterStates = allocate(FILTER_STATE_BYTES * this.planes.length);
    this.coefficients = allocateDoubles(this.kernel, kWeighting(layout.sampleRate));
    const figures = allocate(16 * this.planes.length);
    this.unpacker = new Unpacker(this.kernel, layout, MAX_PLANE_FRAMES);
    this.staging = this.unpacker.staging;
    this.figures = new Float64Array(this.kernel.memory.buffer, figures, 2 * this.planes.length);
  }

  /** Splits the first `frames` frames of `staging`. */
  load(frames: number): void {
    this.frames = frames;
    for (let channel = 0; channel < this.mono; channel++) {
      this.unpacker.unpack(channel, frames, this.planes[channel]);
      this.measure(channel);
    }
  }

  mixFrontPair(): void {
    this.kernel.mix(this.planes[0], this.planes[1], this.frames, this.planes[this.mono]);
    this.measure(this.mono);
  }

  loadSilence(frames: number): void {
    this.frames = frames;
    for (let channel = 0; channel < this.planes.length; channel++) this.samples(channel).fill(0);
  }

  samples(channel: number): Float64Array {
    return new Float64Array(this.kernel.memory.buffer, this.planes[channel], this.frames);
  }

  sum(channel: number): number {
    return this.kernel.sum(this.planes[channel], this.frames);
  }

  sumOfSquares(channel: number): number {
    return this.figures[2 * channel];
  }

  samplePeak(channel: number): number {
    return this.figures[2 * channel + 1];
  }

  /** Exact only where it is above `known`. The interpolator remembers its input, so call this once for each load. */
  truePeak(channel: number, known: number): number {
    return this.kernel.truePeak(
      this.planes[channel],
      this.frames,
      this.truePeakLines[channel],
      known,
      this.samplePeak(channel),
    );
  }

  /** The weighted sum of squares of the planes from `start` on, after K-weighting. This too remembers its input. */
  weightedEnergy(weights: readonly number[], start = 0): number {
    const { kernel, planes, frames, coefficients } = this;
    let energy = 0;
    for (let i = 0; i < weights.length; i += 2) {
      const first = planes[start + i];
      const state = this.filterStates + FILTER_STATE_BYTES * (start + i);
      // An odd channel out shares the vector with a copy of itself that counts for nothing.
      const isAlone = i + 1 === weights.length;
      const second = isAlone ? first : planes[start + i + 1];
      energy += kernel.kWeightPair(
        first,
        second,
        frames,
        coefficients,
        state,
        weights[i],
        isAlone ? 0 : weights[i + 1],
      );
    }
    return energy;
  }

  private measure(channel: number): void {
    this.kernel.measurePlane(this.planes[channel], this.frames, this.figures.byteOffset + 16 * channel);
  }
}
