// The level meter's inner loops. A plane is a run of one channel's samples as 64-bit floats, with room
// after it for padding.
export { kWeightPair } from "./meter/k-weighting";
export { truePeak } from "./meter/true-peak";
export { unpackBytes, unpackFloats, unpackIntegers } from "./meter/unpack";
export { allocate } from "./shared/allocate";

/** The loops below take four vectors at a time, so that their additions overlap. */
const STRIDE: usize = 64;

/** Writes zeros after a plane, so that no loop needs a tail. */
function padPlane(plane: usize, frames: usize): void {
  const end = plane + 8 * frames;
  for (let at = end; at < end + STRIDE; at += 16) v128.store(at, f64x2.splat(0));
}

/** Pads a plane, and writes the sum of its squares and its peak to `out`. */
export function measurePlane(plane: usize, frames: usize, out: usize): void {
  padPlane(plane, frames);
  let sums = f64x2.splat(0);
  let peaks = f64x2.splat(0);
  for (let at = plane, end = plane + 8 * frames; at < end; at += STRIDE) {
    const a = squareAt(at);
    const b = squareAt(at + 16);
    const c = squareAt(at + 32);
    const d = squareAt(at + 48);
    sums = f64x2.add(sums, f64x2.add(f64x2.add(a, b), f64x2.add(c, d)));
    peaks = f64x2.max(peaks, f64x2.max(f64x2.max(a, b), f64x2.max(c, d)));
  }
  store<f64>(out, f64x2.extract_lane(sums, 0) + f64x2.extract_lane(sums, 1));
  // The root of a rounded square is the magnitude again, exactly.
  store<f64>(out, sqrt(max(f64x2.extract_lane(peaks, 0), f64x2.extract_lane(peaks, 1))), 8);
}

export function sum(plane: usize, frames: usize): f64 {
  let sums = f64x2.splat(0);
  for (let at = plane, end = plane + 8 * frames; at < end; at += 32) {
    sums = f64x2.add(sums, f64x2.add(v128.load(at), v128.load(at, 16)));
  }
  return f64x2.extract_lane(sums, 0) + f64x2.extract_lane(sums, 1);
}

/** Writes the mean of two planes to a third. */
export function mix(first: usize, second: usize, frames: usize, out: usize): void {
  for (let at: usize = 0; at < 8 * frames; at += 16) {
    v128.store(
      out + at,
      f64x2.mul(f64x2.add(v128.load(first + at), v128.load(second + at)), f64x2.splat(0.5)),
    );
  }
}

function squareAt(address: usize): v128 {
  const samples = v128.load(address);
  return f64x2.mul(samples, samples);
}
