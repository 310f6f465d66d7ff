import { groupMagnitudes, interpolatedPeaks, MAX_OVERSHOOT } from "@karakuri/audio/assembly/meter/true-peak";
import {
  all,
  get,
  larger,
  largestLane,
  magnitudes,
  minus,
  plus,
  spread,
  times,
} from "@karakuri/audio/assembly/shared/lanes";

export const BLOCK_FRAMES: usize = 16;
/** BS.1770's interpolator starts this far before the sample that it follows. */
const METER_LEAD_BYTES: usize = 4 * 5;
/** That filter reads low near half the rate, so a peak that it puts this close to the ceiling is looked at again. */
const NEAR_CEILING: f32 = 0.75;

const HALF_TAPS: usize = 24;
/** For each pair of mirrored taps, the even and odd parts of the phases 1/8, 2/8, 3/8 and 4/8. */
const FOLDED = memory.data(24 * 32, 16);
for (let tap: usize = 0; tap < HALF_TAPS; tap++) {
  for (let phase: usize = 0; phase < 4; phase++) {
    const offset = f64(phase + 1) / 8;
    const early = windowedSinc(f64(tap) + offset);
    const late = windowedSinc(f64(tap + 1) - offset);
    store<f32>(FOLDED + 32 * tap + 8 * phase, f32((early + late) / 2));
    store<f32>(FOLDED + 32 * tap + 8 * phase, f32((early - late) / 2), 4);
  }
}

function windowedSinc(distance: f64): f64 {
  const angle = Math.PI * distance;
  return (Math.sin(angle) / angle) * (0.5 + 0.5 * Math.cos(angle / f64(HALF_TAPS + 1)));
}

/**
 * Raises each block's entry in `peaks` to the true peak of this channel's block, where that may pass `ceiling`.
 *
 * @param line 32-bit floats, with two more blocks before and after them.
 */
export function raisePeaks(line: usize, blocks: usize, ceiling: f32, peaks: usize): void {
  const harmless = all(ceiling / MAX_OVERSHOOT);
  const near = all(ceiling * NEAR_CEILING);
  for (let block: usize = 0; block < blocks; block++) {
    const start = line + 4 * BLOCK_FRAMES * block;
    if (!v128.any_true(i32x4.gt_s(groupMagnitudes(start - METER_LEAD_BYTES), harmless))) continue;
    let highest = spread(peaks + 4 * block);
    for (let at = start; at < start + 4 * BLOCK_FRAMES; at += 16) {
      const metered = larger(magnitudes(at), interpolatedPeaks(at - METER_LEAD_BYTES));
      highest = larger(highest, metered);
      if (v128.any_true(i32x4.gt_s(metered, near))) highest = larger(highest, finePeaks(at));
    }
    store<f32>(peaks + 4 * block, largestLane(highest));
  }
}

/** Lane l is the peak between samples l and l + 1, oversampled eight times by 48 taps, folded as the meter's are. */
function finePeaks(samples: usize): v128 {
  let even1 = all(0);
  let odd1 = all(0);
  let even2 = all(0);
  let odd2 = all(0);
  let even3 = all(0);
  let odd3 = all(0);
  let middle = all(0);
  for (let tap: usize = 0; tap < HALF_TAPS; tap++) {
    const early = get(samples - 4 * tap);
    const late = get(samples + 4 * tap + 4);
    const sum = plus(early, late);
    const difference = minus(early, late);
    const taps = FOLDED + 32 * tap;
    even1 = plus(even1, times(sum, spread(taps)));
    odd1 = plus(odd1, times(difference, spread(taps + 4)));
    even2 = plus(even2, times(sum, spread(taps + 8)));
    odd2 = plus(odd2, times(difference, spread(taps + 12)));
    even3 = plus(even3, times(sum, spread(taps + 16)));
    odd3 = plus(odd3, times(difference, spread(taps + 20)));
    middle = plus(middle, times(sum, spread(taps + 24)));
  }
  return larger(
    larger(eitherSide(even1, odd1), eitherSide(even2, odd2)),
    larger(eitherSide(even3, odd3), f32x4.abs(middle)),
  );
}

function eitherSide(even: v128, odd: v128): v128 {
  return plus(f32x4.abs(even), f32x4.abs(odd));
}
