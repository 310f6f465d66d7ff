import { compileWasm } from "@karakuri/runtime";
import { frameBytes, type Layout } from "../pcm.ts";
import { byteValue } from "./byte-values.ts";
import { kWeighting } from "./weighting.ts";

type Unpack = (
  source: number,
  stride: number,
  plane: number,
  frames: number,
  bytes: number,
  bigEndian: boolean,
) => void;

interface Kernel {
  memory: WebAssembly.Memory;
  allocate(bytes: number): number;
  unpackIntegers: Unpack;
  unpackFloats: Unpack;
  unpackBytes(source: number, stride: number, plane: number, frames: number, table: number): void;
  padPlane(plane: number, frames: number): void;
  sumOfSquares(plane: number, frames: number): number;
  samplePeak(plane: number, frames: number): number;
  truePeak(plane: number, frames: number, line: number): number;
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
/** The kernel reads and writes a little past the end of an array. */
const SLACK_BYTES = 128;
const FILTER_STATE_BYTES = 64;

let compiled: WebAssembly.Module | undefined;

/** A short run of frames, split by channel in the kernel's memory, and what the kernel can tell of it. */
export class Planes {
  /** Where the caller puts the bytes of the frames to `load`. */
  readonly staging: Uint8Array;
  private readonly layout: Layout;
  private readonly kernel: Kernel;
  private readonly planes: number[];
  private readonly truePeakLines: number[];
  private readonly filterStates: number;
  private readonly coefficients: number;
  private readonly byteTable: number;
  private frames = 0;

  constructor(layout: Layout) {
    compiled ??= compileWasm(import.meta, "meter.wasm");
    this.kernel = new WebAssembly.Instance(compiled).exports as unknown as Kernel;
    this.layout = layout;
    const allocate = (bytes: number): number => this.kernel.allocate(bytes + SLACK_BYTES);
    this.planes = Array.from({ length: layout.channels }, () => allocate(8 * MAX_PLANE_FRAMES));
    this.truePeakLines = this.planes.map(() => allocate(4 * MAX_PLANE_FRAMES));
    this.filterStates = allocate(FILTER_STATE_BYTES * layout.channels);
    this.coefficients = this.store(kWeighting(layout.sampleRate));
    this.byteTable = this.store(
      Array.from({ length: 256 }, (_, byte) => byteValue(layout.sample.kind, byte)),
    );
    // Last, since allocating may move the memory from under a view.
    const stagingBytes = MAX_PLANE_FRAMES * frameBytes(layout);
    const staging = allocate(stagingBytes);
    this.staging = new Uint8Array(this.kernel.memory.buffer, staging, stagingBytes);
  }

  /** Splits the first `frames` frames of `staging`. */
  load(frames: number): void {
    const { kernel, planes } = this;
    const { kind, bytes, bigEndian } = this.layout.sample;
    const stride = frameBytes(this.layout);
    this.frames = frames;
    for (let channel = 0; channel < planes.length; channel++) {
      const source = this.staging.byteOffset + channel * bytes;
      const plane = planes[channel];
      if (bytes === 1) kernel.unpackBytes(source, stride, plane, frames, this.byteTable);
      else if (kind === "float") kernel.unpackFloats(source, stride, plane, frames, bytes, bigEndian);
      else kernel.unpackIntegers(source, stride, plane, frames, bytes, bigEndian);
      kernel.padPlane(plane, frames);
    }
  }

  loadSilence(frames: number): void {
    this.frames = frames;
    for (let channel = 0; channel < this.planes.length; channel++) this.samples(channel).fill(0);
  }

  samples(channel: number): Float64Array {
    return new Float64Array(this.kernel.memory.buffer, this.planes[channel], this.frames);
  }

  sumOfSquares(channel: number): number {
    return this.kernel.sumOfSquares(this.planes[channel], this.frames);
  }

  samplePeak(channel: number): number {
    return this.kernel.samplePeak(this.planes[channel], this.frames);
  }

  /** The interpolator remembers its input, so call this once for each load. */
  truePeak(channel: number): number {
    return this.kernel.truePeak(this.planes[channel], this.frames, this.truePeakLines[channel]);
  }

  /** The weighted sum of squares of all channels after K-weighting. Call this too once for each load. */
  weightedEnergy(weights: readonly number[]): number {
    const { kernel, planes, frames, coefficients } = this;
    let energy = 0;
    for (let first = 0; first < planes.length; first += 2) {
      const state = this.filterStates + FILTER_STATE_BYTES * first;
      // An odd channel out shares the vector with a copy of itself that counts for nothing.
      const isAlone = first + 1 === planes.length;
      const second = isAlone ? first : first + 1;
      energy += kernel.kWeightPair(
        planes[first],
        planes[second],
        frames,
        coefficients,
        state,
        weights[first],
        isAlone ? 0 : weights[second],
      );
    }
    return energy;
  }

  private store(values: number[]): number {
    const address = this.kernel.allocate(8 * values.length);
    new Float64Array(this.kernel.memory.buffer, address).set(values);
    return address;
  }
}
