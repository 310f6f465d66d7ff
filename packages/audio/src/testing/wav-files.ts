import { execFileSync } from "node:child_process";
import { Random } from "@karakuri/runtime";
import { onTestFinished, vi } from "vitest";
import { asBuffer } from "../bytes/byte-reader.ts";
import { type MeasureOptions, measureLevel } from "../measure.ts";
import { fromDecibels } from "../meter/decibels.ts";

export interface WavParts {
  container?: "RIFF" | "RIFX" | "RF64" | "BW64";
  tag?: number;
  channels?: number;
  rate?: number;
  bits?: number;
  blockAlign?: number;
  /** Makes the format EXTENSIBLE. */
  mask?: number;
  before?: Uint8Array[];
  after?: Uint8Array[];
  dataSize?: number;
  riffSize?: number;
}

export function integer(value: number | bigint, bytes: number, bigEndian = false): Buffer {
  const buffer = Buffer.alloc(8);
  buffer.writeBigUInt64LE(BigInt.asUintN(64, BigInt(value)));
  return bigEndian ? buffer.subarray(0, bytes).reverse() : buffer.subarray(0, bytes);
}

export function chunk(id: string, body: Uint8Array, bigEndian = false, size = body.length): Buffer {
  return Buffer.concat([
    Buffer.from(id),
    integer(size, 4, bigEndian),
    body,
    Buffer.alloc(body.length % 2, 0xaa),
  ]);
}

function formatBody(parts: WavParts): Buffer {
  const { tag = 1, channels = 1, rate = 8000, bits = 16, mask } = parts;
  const { blockAlign = channels * Math.ceil(bits / 8) } = parts;
  const field = (value: number, bytes: number): Buffer => integer(value, bytes, parts.container === "RIFX");
  const common = [field(channels, 2), field(rate, 4), field(0, 4), field(blockAlign, 2), field(bits, 2)];
  if (mask === undefined) return Buffer.concat([field(tag, 2), ...common]);
  const guid = [field(tag, 4), field(0, 2), field(0x10, 2), Buffer.from("800000aa00389b71", "hex")];
  return Buffer.concat([field(0xfffe, 2), ...common, field(22, 2), field(0, 2), field(mask, 4), ...guid]);
}

/** A WAV file round the given bytes, with any part of it set or spoilt. */
export function wav(data: Uint8Array, parts: WavParts = {}): Buffer {
  const { container = "RIFF", before = [], after = [], dataSize = data.length } = parts;
  const bigEndian = container === "RIFX";
  const isLong = container.endsWith("64");
  const body = Buffer.concat([
    ...before,
    chunk("fmt ", formatBody(parts), bigEndian),
    chunk("data", data, bigEndian, isLong ? 0xffffffff : dataSize),
    ...after,
  ]);
  const riffSize = parts.riffSize ?? body.length + (isLong ? 40 : 4);
  const ds64 = chunk("ds64", Buffer.concat([integer(riffSize, 8), integer(dataSize, 8), Buffer.alloc(12)]));
  const size = integer(isLong ? 0xffffffff : riffSize, 4, bigEndian);
  return Buffer.concat([Buffer.from(container), size, Buffer.from("WAVE"), ...(isLong ? [ds64] : []), body]);
}

/** A file of 32-bit floats with these channels. */
export function floatWav(planes: ArrayLike<number>[], parts: WavParts = {}): Buffer {
  const frames = new Float32Array(planes.length * planes[0].length);
  for (let i = 0; i < frames.length; i++)
    frames[i] = planes[i % planes.length][Math.floor(i / planes.length)];
  return wav(new Uint8Array(frames.buffer), {
    tag: 3,
    bits: 32,
    channels: planes.length,
    rate: 48000,
    ...parts,
  });
}

/** A sine whose peak is at each level, in dBFS, for so many seconds in turn. */
export function steppedSine(
  steps: [seconds: number, decibels: number][],
  rate = 48000,
  hertz = 1000,
): Float32Array {
  const period = Float32Array.from({ length: rate }, (_, i) => Math.sin((2 * Math.PI * hertz * i) / rate));
  const samples = new Float32Array(steps.reduce((sum, [seconds]) => sum + Math.round(seconds * rate), 0));
  let i = 0;
  for (const [seconds, decibels] of steps) {
    const amplitude = 10 ** (decibels / 20);
    for (const end = i + Math.round(seconds * rate); i < end; i++) samples[i] = amplitude * period[i % rate];
  }
  return samples;
}

export function* inPieces(bytes: Uint8Array, size: number): Generator<Uint8Array> {
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
}

type Measured = Awaited<ReturnType<typeof measureLevel>> & { warnings: string[] };

export async function measured(
  audio: Parameters<typeof measureLevel>[0],
  options: MeasureOptions = {},
): Promise<Measured> {
  const warnings: string[] = [];
  const level = await measureLevel(audio, { ...options, onWarning: (message) => warnings.push(message) });
  return { ...level, warnings };
}

/** White noise of an RMS in dBFS, repeatable. */
export function noise(seconds: number, decibels: number, { rate = 48000, seed = 1 } = {}): Float32Array {
  const random = new Random(seed, 0);
  return Float32Array.from(
    { length: Math.round(seconds * rate) },
    () => fromDecibels(decibels) * random.gaussian(),
  );
}

export function joined(...parts: Float32Array[]): Float32Array {
  return new Float32Array(new Uint8Array(Buffer.concat(parts.map(asBuffer))).buffer);
}

/** A file of 16 bits with these channels, clipped at full scale. */
export function shortWav(planes: ArrayLike<number>[], parts: WavParts = {}): Buffer {
  const frames = Int16Array.from({ length: planes.length * planes[0].length }, (_, i) =>
    Math.max(
      -32768,
      Math.min(32767, Math.round(32768 * planes[i % planes.length][Math.floor(i / planes.length)])),
    ),
  );
  return wav(asBuffer(frames), { channels: planes.length, rate: 48000, ...parts });
}

/** Runs the installed ffmpeg in a folder. */
export function ffmpeg(cwd: string, args: string | string[]): Buffer {
  const words = typeof args === "string" ? args.split(" ") : args;
  return execFileSync("ffmpeg", ["-v", "error", "-nostdin", "-y", ...words], { cwd, maxBuffer: 1 << 28 });
}

/** Until the test ends, no program can be found. */
export function hideFfmpeg(): void {
  vi.stubEnv("PATH", "");
  onTestFinished(() => void vi.unstubAllEnvs());
}
