import type { Layout } from "../pcm.ts";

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

const Speakers = { lowFrequency: 0x8, back: 0x30, side: 0x600 } as const;
const SURROUND_WEIGHT = 1.41;
/** What a file with no mask is taken for: quadraphonic, 5.0 or 5.1. */
const UNSTATED_SPEAKERS: Record<number, number | undefined> = { 4: 0x33, 5: 0x37, 6: 0x3f };

/** How much each channel's power counts in the loudness. */
export function channelWeights({ channels, speakers }: Layout, dualMono: boolean): number[] {
  if (channels === 1) return [dualMono ? 2 : 1];
  const mask = speakers || (UNSTATED_SPEAKERS[channels] ?? 0);
  const surrounds = mask & Speakers.side ? Speakers.side : Speakers.back;
  const present = Array.from({ length: 32 }, (_, bit) => mask & (1 << bit)).filter(Boolean);
  return Array.from({ length: channels }, (_, channel) => {
    const speaker = present[channel] ?? 0;
    return speaker === Speakers.lowFrequency ? 0 : speaker & surrounds ? SURROUND_WEIGHT : 1;
  });
}
