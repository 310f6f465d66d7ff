import { frameBytes, type Layout } from "../pcm.ts";
import { byteValue } from "./byte-values.ts";

type Unpack = (
  source: number,
  stride: number,
  plane: number,
  frames: number,
  bytes: number,
  bigEndian: boolean,
) => void;

/** A WebAssembly module that exports `allocate` and all of `assembly/meter/unpack.ts`. */
export interface UnpackKernel {
  memory: WebAssembly.Memory;
  allocate(bytes: number): number;
  unpackIntegers: Unpack;
  unpackFloats: Unpack;
  unpackBytes(source: number, stride: number, plane: number, frames: number, table: number): void;
}

/** The kernels read and write a little past the end of an array. */
export const SLACK_BYTES = 192;

export function allocateDoubles(kernel: UnpackKernel, values: number[]): number {
  const address = kernel.allocate(8 * values.length);
  new Float64Array(kernel.memory.buffer, address).set(values);
  return address;
}

/** Turns interleaved PCM of any format into planes: runs of one channel's samples, as 64-bit floats. */
export class Unpacker {
  /** Where the caller puts the bytes of the frames. */
  readonly staging: Uint8Array;
  private readonly kernel: UnpackKernel;
  private readonly layout: Layout;
  private readonly byteTable: number;

  /** Make it after all other allocations, since one may move the memory from under `staging`. */
  constructor(kernel: UnpackKernel, layout: Layout, maxFrames: number) {
    this.kernel = kernel;
    this.layout = layout;
    const byteValues = Array.from({ length: 256 }, (_, byte) => byteValue(layout.sample.kind, byte));
    this.byteTable = allocateDoubles(kernel, byteValues);
    const bytes = maxFrames * frameBytes(layout);
    const address = kernel.allocate(bytes + SLACK_BYTES);
    this.staging = new Uint8Array(kernel.memory.buffer, address, bytes);
  }

  unpack(channel: number, frames: number, plane: number): void {
    const { kernel } = this;
    const { kind, bytes, bigEndian } = this.layout.sample;
    const stride = frameBytes(this.layout);
    const source = this.staging.byteOffset + channel * bytes;
    if (bytes === 1) kernel.unpackBytes(source, stride, plane, frames, this.byteTable);
    else if (kind === "float") kernel.unpackFloats(source, stride, plane, frames, bytes, bigEndian);
    else kernel.unpackIntegers(source, stride, plane, frames, bytes, bigEndian);
  }
}
