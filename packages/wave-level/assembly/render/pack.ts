// `out` is a channel's first sample in interleaved PCM, and `stride` the bytes of a frame.
import { BLOCK_FRAMES } from "./peaks";

// Knuth's linear congruential generator. Every instance starts from one seed, so an input always gives the same bytes.
const MULTIPLIER: u64 = (u64(0x5851f42d) << 32) | 0x4c957f2d;
let randomState: u64 = 1;

/** Multiplies a plane by a gain that runs straight from each of `edges` to the next, a block later. */
export function amplify(plane: usize, blocks: usize, edges: usize): void {
  for (let block: usize = 0; block < blocks; block++, edges += 8) {
    const first = load<f64>(edges);
    const slope = (load<f64>(edges, 8) - first) / f64(BLOCK_FRAMES);
    const step = f64x2.splat(2 * slope);
    let gains = f64x2(first, first + slope);
    for (const end = plane + 8 * BLOCK_FRAMES; plane < end; plane += 16) {
      v128.store(plane, f64x2.mul(v128.load(plane), gains));
      gains = f64x2.add(gains, step);
    }
  }
}

export function packFloats(
  plane: usize,
  frames: usize,
  out: usize,
  stride: usize,
  bytes: i32,
  bigEndian: bool,
): void {
  for (const end = plane + 8 * frames; plane < end; plane += 8, out += stride) {
    if (bytes === 4) {
      const bits = reinterpret<i32>(f32(load<f64>(plane)));
      store<i32>(out, bigEndian ? bswap<i32>(bits) : bits);
    } else {
      store<i64>(out, bigEndian ? bswap<i64>(load<i64>(plane)) : load<i64>(plane));
    }
  }
}

/** With `dithers`, adds triangular noise of one step either way, except to zeros, which need no rounding. */
export function packIntegers(
  plane: usize,
  frames: usize,
  out: usize,
  stride: usize,
  bytes: i32,
  bigEndian: bool,
  isUnsigned: bool,
  dithers: bool,
): void {
  const largest = i64.MAX_VALUE >> i64(64 - 8 * bytes);
  const scale = f64(largest) + 1;
  const noiseStep: f64 = dithers ? 1.0 / 65536.0 : 0;
  let state = randomState;
  for (const end = plane + 8 * frames; plane < end; plane += 8, out += stride) {
    state = state * MULTIPLIER + 1;
    const exact = load<f64>(plane) * scale;
    const noise = f64(i32(state >> 48) - i32(u16(state >> 32))) * noiseStep;
    const rounded = i64(nearest(exact + select<f64>(0, noise, exact === 0)));
    const sample = min(max(rounded, ~largest), largest);
    if (bytes === 2) store<u16>(out, bigEndian ? bswap<u16>(u16(sample)) : u16(sample));
    else storeBytes(out, isUnsigned ? sample + largest + 1 : sample, bytes, bigEndian);
  }
  randomState = state;
}

function storeBytes(out: usize, sample: i64, bytes: i32, bigEndian: bool): void {
  for (let i = 0; i < bytes; i++, sample >>= 8)
    store<u8>(out + usize(bigEndian ? bytes - 1 - i : i), u8(sample));
}
