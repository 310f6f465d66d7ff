// A wave on 8 N samples, as eight interleaved grids of N: the real and imaginary parts of four FFTs.
// Lane l has the samples 8 n + l in its real part, and 8 n + l + 4 in its imaginary part.
import { get, minus, plus, put, spread, sumOfLanes, times } from "@karakuri/audio/assembly/shared/lanes";
import { IMAGINARY, POINT_BYTES, prepareTransform, toFrequency, toTime } from "./fft";

const SAMPLES_PER_POINT = 8;
/** Each tone has two points of factors: for the bin of its harmonic, and for the mirror of that bin. */
const FACTOR_BYTES: usize = 2 * POINT_BYTES;

export class Grid {
  readonly bytes: usize;
  readonly samples: usize;
  private readonly factors: usize;
  private readonly harmonics: usize;
  private readonly toneBytes: usize;

  /** `harmonics` is the address of each tone's harmonic number, as 32-bit integers. */
  constructor(size: i32, harmonics: usize, toneBytes: usize) {
    this.bytes = usize(size / SAMPLES_PER_POINT) * POINT_BYTES;
    this.samples = heap.alloc(this.bytes);
    this.factors = heap.alloc((toneBytes / 4) * FACTOR_BYTES);
    this.harmonics = harmonics;
    this.toneBytes = toneBytes;
    prepareTransform(this.bytes);
    for (let i: usize = 0; i < toneBytes; i += 4) {
      const step = (2 * Math.PI * f64(load<i32>(harmonics + i))) / f64(size);
      writeFactors(this.factors + (i / 4) * FACTOR_BYTES, step);
    }
  }

  /** Fills `samples` with the real part of the sum of (re + i im) exp(i k t) over the tones. */
  synthesize(re: usize, im: usize): void {
    const samples = this.samples;
    const mask = this.bytes - 1;
    const harmonics = this.harmonics;
    memory.fill(samples, 0, this.bytes);
    for (let i: usize = 0, f = this.factors, end = this.toneBytes; i < end; i += 4, f += FACTOR_BYTES) {
      const bin = usize(load<i32>(harmonics + i)) * POINT_BYTES;
      const toneRe = spread(re + i);
      const toneIm = spread(im + i);
      addProduct(samples + (bin & mask), toneRe, toneIm, f);
      addProduct(samples + ((0 - bin) & mask), toneRe, f32x4.neg(toneIm), f + POINT_BYTES);
    }
    toTime(samples, this.bytes);
  }

  /** Writes the sum of samples[n] exp(i k t_n) for each tone, and spoils `samples`. */
  analyze(re: usize, im: usize): void {
    const samples = this.samples;
    const mask = this.bytes - 1;
    const harmonics = this.harmonics;
    toFrequency(samples, this.bytes);
    for (let i: usize = 0, f = this.factors, end = this.toneBytes; i < end; i += 4, f += FACTOR_BYTES) {
      const bin = usize(load<i32>(harmonics + i)) * POINT_BYTES;
      const own = samples + (bin & mask);
      const mirror = samples + ((0 - bin) & mask);
      store<f32>(re + i, sumOfLanes(plus(inner(own, f), inner(mirror, f + POINT_BYTES))));
      store<f32>(im + i, sumOfLanes(minus(cross(own, f), cross(mirror, f + POINT_BYTES))));
    }
  }
}

/** (exp(i a) + i exp(i b)) / 2, where a and b are the tone's angles at a lane's two offsets; then with -a and -b. */
function writeFactors(factors: usize, step: f64): void {
  for (let lane = 0; lane < 4; lane++) {
    const own = factors + usize(4 * lane);
    const a = step * f64(lane);
    const b = step * f64(lane + 4);
    store<f32>(own, f32(Math.cos(a) - Math.sin(b)) / 2);
    store<f32>(own + IMAGINARY, f32(Math.cos(b) + Math.sin(a)) / 2);
    store<f32>(own + POINT_BYTES, f32(Math.cos(a) + Math.sin(b)) / 2);
    store<f32>(own + POINT_BYTES + IMAGINARY, f32(Math.cos(b) - Math.sin(a)) / 2);
  }
}

function addProduct(point: usize, re: v128, im: v128, factor: usize): void {
  const factorRe = get(factor);
  const factorIm = get(factor + IMAGINARY);
  put(point, plus(get(point), minus(times(re, factorRe), times(im, factorIm))));
  put(point + IMAGINARY, plus(get(point + IMAGINARY), plus(times(re, factorIm), times(im, factorRe))));
}

/** The real part of conj(a) b. */
function inner(a: usize, b: usize): v128 {
  return plus(times(get(a), get(b)), times(get(a + IMAGINARY), get(b + IMAGINARY)));
}

/** The imaginary part of conj(a) b. */
function cross(a: usize, b: usize): v128 {
  return minus(times(get(a), get(b + IMAGINARY)), times(get(a + IMAGINARY), get(b)));
}
