// Four complex FFTs side by side, one in each lane, so that no butterfly needs a shuffle.
// A point is a vector of real parts and then a vector of imaginary parts.
// Time is left in bit-reversed order: nothing that is done to the samples depends on their order.
import { get, minus, plus, put, spread, times } from "@karakuri/audio/assembly/shared/lanes";

export const POINT_BYTES: usize = 32;
export const IMAGINARY: usize = 16;

/** A cosine and a sine for each of a butterfly's three turned outputs. */
const TWIDDLE_BYTES: usize = 24;
/** A transform of up to this many bytes stays in the first-level cache from pass to pass. */
const CACHED_BYTES: usize = 16384;

/** The address of the twiddles of each span, by the span's trailing zeros. */
const twiddleTables = new StaticArray<usize>(32);

/** Makes the tables for transforms of `bytes` bytes, a power of two. */
export function prepareTransform(bytes: usize): void {
  for (let span = bytes; span > 4 * POINT_BYTES && !twiddleTables[i32(ctz(span))]; span >>= 2) {
    const points = span / POINT_BYTES;
    let entry = heap.alloc((points / 4) * TWIDDLE_BYTES);
    twiddleTables[i32(ctz(span))] = entry;
    for (let j: usize = 0; j < points / 4; j++) {
      for (let output: usize = 1; output <= 3; output++, entry += 8) {
        const angle = (2 * Math.PI * f64(j * output)) / f64(points);
        store<f32>(entry, f32(Math.cos(angle)));
        store<f32>(entry, f32(Math.sin(angle)), 4);
      }
    }
  }
}

/** Turns bins into samples, in place, by decimation in frequency. */
export function toTime(start: usize, bytes: usize): void {
  if (bytes > CACHED_BYTES) {
    splitPass(start, start + bytes, bytes);
    for (let part = start; part < start + bytes; part += bytes / 4) toTime(part, bytes / 4);
    return;
  }
  let span = bytes;
  for (; span > 4 * POINT_BYTES; span >>= 2) splitPass(start, start + bytes, span);
  if (span === 4 * POINT_BYTES) quadPass(start, start + bytes, POINT_BYTES, 3 * POINT_BYTES);
  else pairPass(start, start + bytes);
}

/** The adjoint of `toTime`: its passes, conjugated, in reverse order. */
export function toFrequency(start: usize, bytes: usize): void {
  if (bytes > CACHED_BYTES) {
    for (let part = start; part < start + bytes; part += bytes / 4) toFrequency(part, bytes / 4);
    mergePass(start, start + bytes, bytes);
    return;
  }
  let span: usize = ctz(bytes / POINT_BYTES) & 1 ? 2 * POINT_BYTES : 4 * POINT_BYTES;
  if (span === 4 * POINT_BYTES) quadPass(start, start + bytes, 3 * POINT_BYTES, POINT_BYTES);
  else pairPass(start, start + bytes);
  for (span <<= 2; span <= bytes; span <<= 2) mergePass(start, start + bytes, span);
}

function splitPass(start: usize, end: usize, span: usize): void {
  const quarter = span / 4;
  const twiddles = twiddleTables[i32(ctz(span))];
  for (let block = start; block < end; block += span) {
    for (let a = block, w = twiddles; a < block + quarter; a += POINT_BYTES, w += TWIDDLE_BYTES) {
      const b = a + quarter;
      const c = b + quarter;
      const d = c + quarter;
      const aRe = get(a);
      const aIm = get(a + IMAGINARY);
      const bRe = get(b);
      const bIm = get(b + IMAGINARY);
      const cRe = get(c);
      const cIm = get(c + IMAGINARY);
      const dRe = get(d);
      const dIm = get(d + IMAGINARY);
      const evenRe = plus(aRe, cRe);
      const evenIm = plus(aIm, cIm);
      const oddRe = plus(bRe, dRe);
      const oddIm = plus(bIm, dIm);
      const acRe = minus(aRe, cRe);
      const acIm = minus(aIm, cIm);
      const bdRe = minus(bRe, dRe);
      const bdIm = minus(bIm, dIm);
      putPoint(a, plus(evenRe, oddRe), plus(evenIm, oddIm));
      putTurned(b, minus(acRe, bdIm), plus(acIm, bdRe), spread(w), spread(w + 4));
      putTurned(c, minus(evenRe, oddRe), minus(evenIm, oddIm), spread(w + 8), spread(w + 12));
      putTurned(d, plus(acRe, bdIm), minus(acIm, bdRe), spread(w + 16), spread(w + 20));
    }
  }
}

function mergePass(start: usize, end: usize, span: usize): void {
  const quarter = span / 4;
  const twiddles = twiddleTables[i32(ctz(span))];
  for (let block = start; block < end; block += span) {
    for (let a = block, w = twiddles; a < block + quarter; a += POINT_BYTES, w += TWIDDLE_BYTES) {
      const b = a + quarter;
      const c = b + quarter;
      const d = c + quarter;
      const aRe = get(a);
      const aIm = get(a + IMAGINARY);
      const bRe = turnedBackRe(b, w);
      const bIm = turnedBackIm(b, w);
      const cRe = turnedBackRe(c, w + 8);
      const cIm = turnedBackIm(c, w + 8);
      const dRe = turnedBackRe(d, w + 16);
      const dIm = turnedBackIm(d, w + 16);
      const evenRe = plus(aRe, cRe);
      const evenIm = plus(aIm, cIm);
      const oddRe = plus(bRe, dRe);
      const oddIm = plus(bIm, dIm);
      const acRe = minus(aRe, cRe);
      const acIm = minus(aIm, cIm);
      const bdRe = minus(bRe, dRe);
      const bdIm = minus(bIm, dIm);
      putPoint(a, plus(evenRe, oddRe), plus(evenIm, oddIm));
      putPoint(b, plus(acRe, bdIm), minus(acIm, bdRe));
      putPoint(c, minus(evenRe, oddRe), minus(evenIm, oddIm));
      putPoint(d, minus(acRe, bdIm), plus(acIm, bdRe));
    }
  }
}

/** Transforms of four points, which need no twiddles. Swapping the two offsets conjugates them. */
function quadPass(start: usize, end: usize, ahead: usize, behind: usize): void {
  for (let a = start; a < end; a += 4 * POINT_BYTES) {
    const b = a + POINT_BYTES;
    const c = b + POINT_BYTES;
    const d = c + POINT_BYTES;
    const evenRe = plus(get(a), get(c));
    const evenIm = plus(get(a + IMAGINARY), get(c + IMAGINARY));
    const oddRe = plus(get(b), get(d));
    const oddIm = plus(get(b + IMAGINARY), get(d + IMAGINARY));
    const acRe = minus(get(a), get(c));
    const acIm = minus(get(a + IMAGINARY), get(c + IMAGINARY));
    const bdRe = minus(get(b), get(d));
    const bdIm = minus(get(b + IMAGINARY), get(d + IMAGINARY));
    putPoint(a, plus(evenRe, oddRe), plus(evenIm, oddIm));
    putPoint(a + ahead, minus(acRe, bdIm), plus(acIm, bdRe));
    putPoint(c, minus(evenRe, oddRe), minus(evenIm, oddIm));
    putPoint(a + behind, plus(acRe, bdIm), minus(acIm, bdRe));
  }
}

function pairPass(start: usize, end: usize): void {
  for (let a = start; a < end; a += 2 * POINT_BYTES) {
    const b = a + POINT_BYTES;
    const aRe = get(a);
    const aIm = get(a + IMAGINARY);
    const bRe = get(b);
    const bIm = get(b + IMAGINARY);
    putPoint(a, plus(aRe, bRe), plus(aIm, bIm));
    putPoint(b, minus(aRe, bRe), minus(aIm, bIm));
  }
}

function putPoint(point: usize, re: v128, im: v128): void {
  put(point, re);
  put(point + IMAGINARY, im);
}

function putTurned(point: usize, re: v128, im: v128, cos: v128, sin: v128): void {
  putPoint(point, minus(times(re, cos), times(im, sin)), plus(times(im, cos), times(re, sin)));
}

function turnedBackRe(point: usize, twiddle: usize): v128 {
  return plus(times(get(point), spread(twiddle)), times(get(point + IMAGINARY), spread(twiddle + 4)));
}

function turnedBackIm(point: usize, twiddle: usize): v128 {
  return minus(times(get(point + IMAGINARY), spread(twiddle)), times(get(point), spread(twiddle + 4)));
}
