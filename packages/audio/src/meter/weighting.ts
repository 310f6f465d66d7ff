import { channelSpeakers, type Layout, Speakers, speakersOf } from "../pcm.ts";

/** The shelf's poles leave the unit circle near 3.4 kHz, and its response is off well above that. */
export const MIN_LOUDNESS_RATE = 8000;

// The analogue filters that give ITU-R BS.1770's coefficients at 48 kHz, as libebur128 derives them.
const SHELF = { hertz: 1681.974450955533, q: 0.7071752369554196 };
const SHELF_GAIN_DB = 3.999843853973347;
const SHELF_MIDPOINT = 0.4996667741545416;
const HIGH_PASS = { hertz: 38.13547087602444, q: 0.5003270373238773 };

interface Section {
  k: number;
  divisor: number;
  feedback: [a1: number, a2: number];
}

function bilinear({ hertz, q }: typeof SHELF, sampleRate: number): Section {
  const k = Math.tan((Math.PI * hertz) / sampleRate);
  const divisor = 1 + k / q + k * k;
  return { k, divisor, feedback: [(2 * (k * k - 1)) / divisor, (1 - k / q + k * k) / divisor] };
}

/** The shelf's b0, b1, b2, a1 and a2, then the high-pass's a1 and a2. */
export function kWeighting(sampleRate: number): number[] {
  const { k, divisor, feedback } = bilinear(SHELF, sampleRate);
  const high = 10 ** (SHELF_GAIN_DB / 20);
  const middle = (high ** SHELF_MIDPOINT * k) / SHELF.q;
  const forward = [high + middle + k * k, 2 * (k * k - high), high - middle + k * k];
  return [...forward.map((b) => b / divisor), ...feedback, ...bilinear(HIGH_PASS, sampleRate).feedback];
}

const SURROUND_WEIGHT = 1.41;

/** How much each channel's power counts in the loudness. */
export function channelWeights(layout: Layout, dualMono: boolean): number[] {
  if (layout.channels === 1) return [dualMono ? 2 : 1];
  const surrounds = speakersOf(layout) & Speakers.side ? Speakers.side : Speakers.back;
  return channelSpeakers(layout).map((speaker) =>
    speaker === Speakers.lowFrequency ? 0 : speaker & surrounds ? SURROUND_WEIGHT : 1,
  );
}
