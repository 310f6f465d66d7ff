import {
  frameBytes,
  fromDecibels,
  inBlocks,
  type Layout,
  type SampleFormat,
  SLACK_BYTES,
  toDecibels,
  Unpacker,
  type UnpackKernel,
} from "@karakuri/audio";
import { compileWasm } from "@karakuri/runtime";
import { BLOCK_FRAMES, Limiter, type Speed } from "./limiter.ts";

interface Kernel extends UnpackKernel {
  narrow(plane: number, frames: number, out: number): void;
  raisePeaks(line: number, blocks: number, ceiling: number, peaks: number): void;
  amplify(plane: number, blocks: number, edges: number): void;
  packFloats(
    plane: number,
    frames: number,
    out: number,
    stride: number,
    bytes: number,
    bigEndian: boolean,
  ): void;
  packIntegers(
    plane: number,
    frames: number,
    out: number,
    stride: number,
    bytes: number,
    bigEndian: boolean,
    isUnsigned: boolean,
    dithers: boolean,
  ): void;
}

const BLOCKS = 256;
const RUN_FRAMES = BLOCKS * BLOCK_FRAMES;
/** What the interpolator reads on each side of a block. */
const CONTEXT_BLOCKS = 2;

interface RenderSettings {
  gainDb: number;
  /** In dBTP. Without one there is no limiter. */
  ceilingDb?: number;
  speed?: Speed;
  sample: SampleFormat;
  dither?: boolean;
}

let compiled: WebAssembly.Module | undefined;

/** Applies a gain and a limiter to interleaved PCM, in constant memory, and gives as many frames as it took. */
export class Renderer {
  readonly layout: Layout;
  private readonly source: Layout;
  private readonly dithers: boolean;
  private readonly gain: number;
  /** In the scale of the source. */
  private readonly ceiling: number;
  private readonly limiter: Limiter | undefined;
  /** Each plane holds this many frames that wait for their gain, and then a run of new ones. */
  private readonly delay: number;
  private readonly kernel: Kernel;
  private readonly planes: number[];
  private readonly line: number;
  private readonly unpacker: Unpacker;
  private readonly memory: Uint8Array;
  private readonly peaks: Float32Array;
  private readonly edges: Float64Array;
  private readonly output: number;
  private framesIn = 0;
  /** The frame that the next run starts at. It is negative while the delay fills. */
  private position: number;

  constructor(
    source: Layout,
    { gainDb, ceilingDb, speed = "gentle", sample, dither = false }: RenderSettings,
  ) {
    compiled ??= compileWasm(import.meta, "render.wasm");
    const kernel = new WebAssembly.Instance(compiled).exports as unknown as Kernel;
    const allocate = (bytes: number): number => kernel.allocate(bytes + SLACK_BYTES);
    this.kernel = kernel;
    this.source = source;
    this.layout = { ...source, sample };
    this.dithers = dither;
    this.gain = fromDecibels(gainDb);
    this.ceiling = fromDecibels((ceilingDb ?? Infinity) - gainDb);
    this.limiter = ceilingDb === undefined ? undefined : new Limiter(source.sampleRate, this.ceiling, speed);
    this.delay = this.limiter ? (this.limiter.lookAhead + CONTEXT_BLOCKS + 1) * BLOCK_FRAMES : 0;
    this.position = -this.delay;
    this.planes = Array.from({ length: source.channels }, () => allocate(8 * (this.delay + RUN_FRAMES)));
    this.line = allocate(4 * (RUN_FRAMES + 2 * CONTEXT_BLOCKS * BLOCK_FRAMES));
    this.output = allocate(RUN_FRAMES * frameBytes(this.layout));
    const [peaks, edges] = [allocate(4 * BLOCKS), allocate(8 * (BLOCKS + 1))];
    this.unpacker = new Unpacker(kernel, source, RUN_FRAMES);
    this.memory = new Uint8Array(kernel.memory.buffer);
    this.peaks = new Float32Array(kernel.memory.buffer, peaks, BLOCKS);
    this.edges = new Float64Array(kernel.memory.buffer, edges, BLOCKS + 1).fill(this.gain);
  }

  /** The deepest that the limiter has cut the gain. */
  get limitingDb(): number {
    return Math.abs(toDecibels(1 - (this.limiter?.deepestCut ?? 0)) ?? 0);
  }

  get limitedShare(): number {
    return Math.min(1, ((this.limiter?.audibleBlocks ?? 0) * BLOCK_FRAMES) / Math.max(1, this.framesIn));
  }

  /** Takes bytes cut anywhere, and yields whole frames. A piece is good until the next is asked for. */
  async *render(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    for await (const staged of inBlocks(chunks, this.unpacker.staging)) {
      yield this.renderRun(Math.floor(staged.length / frameBytes(this.source)));
    }
    while (this.position < this.framesIn) yield this.renderRun(0);
  }

  /** Takes `frames` from the staging area, and silence for the rest of a run. */
  private renderRun(frames: number): Uint8Array {
    const { kernel, planes, delay, memory } = this;
    this.framesIn += frames;
    for (const [channel, plane] of planes.entries()) {
      this.unpacker.unpack(channel, frames, plane + 8 * delay);
      memory.fill(0, plane + 8 * (delay + frames), plane + 8 * (delay + RUN_FRAMES));
    }
    if (this.limiter) this.findEdges(this.limiter);
    const first = Math.max(0, -this.position);
    const length = Math.max(0, Math.min(RUN_FRAMES, this.framesIn - this.position) - first);
    for (const [channel, plane] of planes.entries()) {
      kernel.amplify(plane, BLOCKS, this.edges.byteOffset);
      this.pack(plane + 8 * first, length, channel);
      memory.copyWithin(plane, plane + 8 * RUN_FRAMES, plane + 8 * (RUN_FRAMES + delay));
    }
    this.position += RUN_FRAMES;
    return memory.subarray(this.output, this.output + length * frameBytes(this.layout));
  }

  /** One gain serves all channels, so that the image does not shift. */
  private findEdges(limiter: Limiter): void {
    const { kernel, peaks, edges, gain, line } = this;
    const context = CONTEXT_BLOCKS * BLOCK_FRAMES;
    peaks.fill(0);
    for (const plane of this.planes) {
      kernel.narrow(plane + 8 * (this.delay - 2 * context), RUN_FRAMES + 2 * context, line);
      kernel.raisePeaks(line + 4 * context, BLOCKS, this.ceiling, peaks.byteOffset);
      if (this.position === -this.delay) this.raiseMirroredStart();
    }
    edges[0] = edges[BLOCKS];
    for (let block = 0; block < BLOCKS; block++) edges[block + 1] = gain * limiter.next(peaks[block]);
  }

  /** Resamplers such as ffmpeg's put the mirror image of a file's start before it, which can make a higher peak. */
  private raiseMirroredStart(): void {
    const start = 2 * CONTEXT_BLOCKS * BLOCK_FRAMES;
    const samples = new Float32Array(this.memory.buffer, this.line);
    for (let i = 1; i <= start; i++) samples[start - i] = samples[start + i];
    this.kernel.raisePeaks(
      this.line + 4 * start,
      1,
      this.ceiling,
      this.peaks.byteOffset + 4 * CONTEXT_BLOCKS,
    );
  }

  private pack(plane: number, frames: number, channel: number): void {
    const { kind, bytes, bigEndian } = this.layout.sample;
    const [out, stride] = [this.output + channel * bytes, frameBytes(this.layout)];
    if (kind === "float") this.kernel.packFloats(plane, frames, out, stride, bytes, bigEndian);
    else
      this.kernel.packIntegers(
        plane,
        frames,
        out,
        stride,
        bytes,
        bigEndian,
        kind === "unsigned",
        this.dithers,
      );
  }
}
