// The smooth stand-in for a wave's peak, log of the Lq norm of its samples, and its gradient in the phases.

import {
  all,
  get,
  larger,
  largestLane,
  minus,
  plus,
  put,
  sumOfLanes,
  times,
  VECTOR_BYTES,
} from "@karakuri/audio/assembly/shared/lanes";
import { Grid } from "./crest/grid";

export { allocate } from "@karakuri/audio/assembly/shared/allocate";
export { combine, dot, multiply } from "./crest/vectors";

/** Powers are kept above exp(-this), since arithmetic on denormal numbers is slow. */
const POWER_RANGE: f64 = 30;

let toneBytes: usize = 0;
let harmonics: usize = 0;
let amplitudes: usize = 0;
let toneRe: usize = 0;
let toneIm: usize = 0;
let pullRe: usize = 0;
let pullIm: usize = 0;

/** Names the arrays of the tones' harmonic numbers and amplitudes. Call it once. */
export function setTones(harmonicsAt: usize, amplitudesAt: usize, bytes: usize): void {
  toneBytes = bytes;
  harmonics = harmonicsAt;
  amplitudes = amplitudesAt;
  toneRe = heap.alloc(bytes);
  toneIm = heap.alloc(bytes);
  pullRe = heap.alloc(bytes);
  pullIm = heap.alloc(bytes);
}

/** `size` is a power of two, 16 or more. */
export function createGrid(size: i32): usize {
  return changetype<usize>(new Grid(size, harmonics, toneBytes));
}

/**
 * Returns log of the Lq mean of the samples, for q = 2 + 2^(squarings + 1): such powers need no division.
 * Writes its gradient, and for each phase the inverse of an estimate of its second derivative.
 */
export function evaluate(
  gridAt: usize,
  squarings: i32,
  phases: usize,
  gradient: usize,
  preconditioner: usize,
): f64 {
  const grid = changetype<Grid>(gridAt);
  const power: f64 = 2 + f64(i32(2 << squarings));
  turnTones(phases);
  grid.synthesize(toneRe, toneIm);
  const peak = sampledPeak(grid.samples, grid.samples + grid.bytes);
  const total = weighSamples(grid.samples, grid.samples + grid.bytes, peak, squarings);
  grid.analyze(pullRe, pullIm);
  differentiate(1 / (peak * total), f32(power) / (2 * peak * peak), gradient, preconditioner);
  return Math.log(peak) + Math.log(f64(total) / f64(grid.bytes / 4)) / power;
}

/** a sin(k t + p) is the real part of (a sin p - i a cos p) exp(i k t). */
function turnTones(phases: usize): void {
  for (let i: usize = 0; i < toneBytes; i += VECTOR_BYTES) {
    const turns = times(get(phases + i), all(f32(0.5 / Math.PI)));
    const half = times(minus(turns, f32x4.nearest(turns)), all(f32(Math.PI)));
    const square = times(half, half);
    // Taylor series of the half angle, good to a float's last bit within a quarter turn.
    let sin = all(1);
    let cos = all(1);
    sin = taylorStep(taylorStep(taylorStep(sin, square, 12 * 13), square, 10 * 11), square, 8 * 9);
    sin = taylorStep(taylorStep(taylorStep(sin, square, 6 * 7), square, 4 * 5), square, 2 * 3);
    cos = taylorStep(taylorStep(taylorStep(cos, square, 11 * 12), square, 9 * 10), square, 7 * 8);
    cos = taylorStep(taylorStep(taylorStep(cos, square, 5 * 6), square, 3 * 4), square, 1 * 2);
    sin = times(sin, half);
    const amplitude = get(amplitudes + i);
    put(toneRe + i, times(amplitude, times(plus(sin, sin), cos)));
    put(toneIm + i, times(amplitude, minus(times(sin, sin), times(cos, cos))));
  }
}

function taylorStep(tail: v128, square: v128, divisor: f32): v128 {
  return minus(all(1), times(tail, times(square, all(1 / divisor))));
}

function sampledPeak(start: usize, end: usize): f32 {
  let peaks = all(0);
  for (let at = start; at < end; at += 4 * VECTOR_BYTES) {
    const first = larger(f32x4.abs(get(at)), f32x4.abs(get(at + 16)));
    peaks = larger(peaks, larger(first, larger(f32x4.abs(get(at + 32)), f32x4.abs(get(at + 48)))));
  }
  return largestLane(peaks);
}

/** With y = sample / peak, replaces each sample by y^(q - 1) and returns the sum of y^q. */
function weighSamples(start: usize, end: usize, peak: f32, squarings: i32): f32 {
  const scale = all(1 / peak);
  const least = all(f32(Math.exp(-POWER_RANGE / f64(i32(1 << squarings)))));
  let total = all(0);
  // Four vectors at a time, so that their chains of squarings overlap.
  for (let at = start; at < end; at += 4 * VECTOR_BYTES) {
    const y0 = times(get(at), scale);
    const y1 = times(get(at + 16), scale);
    const y2 = times(get(at + 32), scale);
    const y3 = times(get(at + 48), scale);
    let w0 = larger(times(y0, y0), least);
    let w1 = larger(times(y1, y1), least);
    let w2 = larger(times(y2, y2), least);
    let w3 = larger(times(y3, y3), least);
    for (let i = squarings; i > 0; i--) {
      w0 = times(w0, w0);
      w1 = times(w1, w1);
      w2 = times(w2, w2);
      w3 = times(w3, w3);
    }
    w0 = times(w0, y0);
    w1 = times(w1, y1);
    w2 = times(w2, y2);
    w3 = times(w3, y3);
    put(at, w0);
    put(at + 16, w1);
    put(at + 32, w2);
    put(at + 48, w3);
    total = plus(total, plus(plus(times(w0, y0), times(w1, y1)), plus(times(w2, y2), times(w3, y3))));
  }
  return sumOfLanes(total);
}

/** Keeps the preconditioner of a vanishing tone, or of the padding, finite. */
const LEAST_CURVATURE: f32 = 1e-20;

/** A phase is stiff for two reasons: turning its tone moves the peaks, and the peaks pull its tone into line. */
function differentiate(pullScale: f32, stiffness: f32, gradient: usize, preconditioner: usize): void {
  for (let i: usize = 0; i < toneBytes; i += VECTOR_BYTES) {
    const re = times(get(pullRe + i), all(pullScale));
    const im = times(get(pullIm + i), all(pullScale));
    put(gradient + i, f32x4.neg(plus(times(get(toneRe + i), im), times(get(toneIm + i), re))));
    const amplitude = get(amplitudes + i);
    const pull = f32x4.sqrt(plus(times(re, re), times(im, im)));
    const curvature = times(amplitude, plus(times(amplitude, all(stiffness)), pull));
    put(preconditioner + i, f32x4.div(all(1), larger(curvature, all(LEAST_CURVATURE))));
  }
}
