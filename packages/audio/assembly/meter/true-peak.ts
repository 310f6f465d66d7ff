import { all, get, larger, largestLane, minus, plus, spread, times, VECTOR_BYTES } from "../shared/lanes";

const TAPS: usize = 12;
const HISTORY_BYTES: usize = 4 * (TAPS - 1);
const TAP_SCALE: f32 = 8192;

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
 * The largest magnitude of a plane oversampled four times. If E and O are the outputs of a phase's even and
 * odd parts, the phase gives E + O and its reverse E - O, so |E| + |O| covers both for half the products.
 *
 * @param line The channel's last eleven samples as 32-bit floats, with room for the padded plane after them.
 */
export function truePeak(plane: usize, frames: usize, line: usize): f32 {
  for (let frame: usize = 0; frame < frames; frame += 2) {
    v128.store64_lane(line + HISTORY_BYTES + 4 * frame, f32x4.demote_f64x2_zero(get(plane + 8 * frame)), 0);
  }
  let peaks = all(0);
  let framesLeft = i32x4.sub(i32x4.splat(i32(frames)), i32x4(0, 1, 2, 3));
  for (let at = line, end = line + 4 * frames; at < end; at += VECTOR_BYTES) {
    const inPlane = i32x4.gt_s(framesLeft, i32x4.splat(0));
    peaks = larger(peaks, v128.and(interpolatedPeaks(at), inPlane));
    framesLeft = i32x4.sub(framesLeft, i32x4.splat(4));
  }
  memory.copy(line, line + 4 * frames, HISTORY_BYTES);
  return largestLane(peaks);
}

/** Lane l is the peak in the middle of the twelve samples from sample l on. */
function interpolatedPeaks(samples: usize): v128 {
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
