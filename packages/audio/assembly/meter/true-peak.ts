import { all, get, larger, largestLane, magnitudes, minus, plus, put, spread, times } from "../shared/lanes";

const TAPS: usize = 12;
const HISTORY_BYTES: usize = 4 * (TAPS - 1);
const TAP_SCALE: f32 = 8192;
/** The sum of a phase's taps without their signs. Most groups are too quiet to matter even at this. */
export const MAX_OVERSHOOT: f32 = 2.03;
const GROUP_FRAMES: usize = 16;

// Two of the four phases of BS.1770's interpolator (Annex 2). The others are these reversed.
const OUTER = memory.data<f32>([14, 90, -161, 272, -487, 1125, 7964, -838, 390, -218, 122, -68]);
const INNER = memory.data<f32>([-239, 240, -424, 730, -1364, 3810, 6388, -1641, 832, -477, 271, -155]);

/** For each pair of mirrored taps: vectors of the outer phase's sum and difference, and then the inner's. */
const FOLDED = memory.data(6 * 64, 16);
for (let tap: usize = 0; tap < TAPS / 2; tap++) {
  foldTaps(FOLDED + 64 * tap, OUTER, tap);
  foldTaps(FOLDED + 64 * tap + 32, INNER, tap);
}

function foldTaps(out: usize, phase: usize, tap: usize): void {
  const early = spread(phase + 4 * tap);
  const late = spread(phase + HISTORY_BYTES - 4 * tap);
  v128.store(out, times(plus(early, late), all(0.5 / TAP_SCALE)));
  v128.store(out, times(minus(early, late), all(0.5 / TAP_SCALE)), 16);
}

/**
 * The largest magnitude of a plane oversampled four times, if that is above `known`.
 *
 * @param line The channel's last eleven samples as 32-bit floats, with room for the padded plane after them.
 * @param samplePeak That of the plane. If it is low, only the group that the last eleven samples reach can matter.
 */
export function truePeak(plane: usize, frames: usize, line: usize, known: f32, samplePeak: f32): f32 {
  if (frames <= GROUP_FRAMES || samplePeak * MAX_OVERSHOOT > known) return scan(plane, frames, line, known);
  const peak = scan(plane, GROUP_FRAMES, line, known);
  narrow(plane + 8 * (frames - (TAPS - 1)), TAPS - 1, line);
  return peak;
}

function scan(plane: usize, frames: usize, line: usize, known: f32): f32 {
  narrow(plane, frames, line + HISTORY_BYTES);
  const harmless = all(known / MAX_OVERSHOOT);
  let peaks = all(0);
  for (let start: usize = 0; start < frames; start += GROUP_FRAMES) {
    if (!v128.any_true(i32x4.gt_s(groupMagnitudes(line + 4 * start), harmless))) continue;
    for (let frame = start; frame < start + GROUP_FRAMES; frame += 4) {
      const inPlane = i32x4.gt_s(i32x4.splat(i32(frames - frame)), i32x4(0, 1, 2, 3));
      peaks = larger(peaks, v128.and(interpolatedPeaks(line + 4 * frame), inPlane));
    }
  }
  memory.copy(line, line + 4 * frames, HISTORY_BYTES);
  return largestLane(peaks);
}

/** Copies a plane as 32-bit floats. */
export function narrow(plane: usize, frames: usize, out: usize): void {
  for (let frame: usize = 0; frame < frames; frame += 4) {
    const low = f32x4.demote_f64x2_zero(get(plane + 8 * frame));
    const high = f32x4.demote_f64x2_zero(get(plane + 8 * frame + 16));
    put(out + 4 * frame, i64x2.shuffle(low, high, 0, 2));
  }
}

/** Among its lanes is the largest of the 27 samples that a group of sixteen is interpolated from. */
export function groupMagnitudes(samples: usize): v128 {
  const first = larger(larger(magnitudes(samples), magnitudes(samples + 16)), magnitudes(samples + 32));
  const second = larger(larger(magnitudes(samples + 48), magnitudes(samples + 64)), magnitudes(samples + 80));
  return larger(larger(first, second), magnitudes(samples + 96));
}

/**
 * Lane l is the peak in the middle of the twelve samples from sample l on. If E and O are the outputs of a phase's
 * even and odd parts, the phase gives E + O and its reverse E - O, so |E| + |O| covers both for half the products.
 */
export function interpolatedPeaks(samples: usize): v128 {
  let outerEven = all(0);
  let outerOdd = all(0);
  let innerEven = all(0);
  let innerOdd = all(0);
  for (let tap: usize = 0; tap < TAPS / 2; tap++) {
    const early = get(samples + 4 * tap);
    const late = get(samples + HISTORY_BYTES - 4 * tap);
    const sum = plus(early, late);
    const difference = minus(early, late);
    outerEven = plus(outerEven, times(sum, v128.load(64 * tap, FOLDED)));
    outerOdd = plus(outerOdd, times(difference, v128.load(64 * tap, FOLDED + 16)));
    innerEven = plus(innerEven, times(sum, v128.load(64 * tap, FOLDED + 32)));
    innerOdd = plus(innerOdd, times(difference, v128.load(64 * tap, FOLDED + 48)));
  }
  return larger(
    plus(f32x4.abs(outerEven), f32x4.abs(outerOdd)),
    plus(f32x4.abs(innerEven), f32x4.abs(innerOdd)),
  );
}
