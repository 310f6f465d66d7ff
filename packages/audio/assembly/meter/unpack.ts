// Each of these turns one channel of interleaved PCM into a plane, where full scale is 1.
// `source` is the channel's first sample and `stride` the bytes of a frame.

const INVERSE_FULL_SCALE: f64 = -1 / f64(i64.MIN_VALUE);

/** Signed integers of 2 to 8 bytes. Each is moved to the top of 64 bits, so one scale serves all widths. */
export function unpackIntegers(
  source: usize,
  stride: usize,
  plane: usize,
  frames: usize,
  bytes: i32,
  bigEndian: bool,
): void {
  if (bytes === 2 && stride === 4 && !bigEndian) {
    unpackStereoShorts(source, plane, frames);
    return;
  }
  const spare = i64(64 - 8 * bytes);
  const end = plane + 8 * frames;
  if (bigEndian) {
    for (; plane < end; plane += 8, source += stride) {
      store<f64>(plane, f64((bswap<i64>(load<i64>(source)) >> spare) << spare) * INVERSE_FULL_SCALE);
    }
  } else {
    for (; plane < end; plane += 8, source += stride) {
      store<f64>(plane, f64(load<i64>(source) << spare) * INVERSE_FULL_SCALE);
    }
  }
}

/** The commonest kind, four frames at a time. It may write three samples past the end. */
function unpackStereoShorts(source: usize, plane: usize, frames: usize): void {
  const scale = f32x4.splat(-1 / f32(i32.MIN_VALUE));
  for (const end = plane + 8 * frames; plane < end; plane += 32, source += 16) {
    const samples = f32x4.mul(f32x4.convert_i32x4_s(i32x4.shl(v128.load(source), 16)), scale);
    v128.store(plane, f64x2.promote_low_f32x4(samples));
    v128.store(plane, f64x2.promote_low_f32x4(i64x2.shuffle(samples, samples, 1, 1)), 16);
  }
}

export function unpackFloats(
  source: usize,
  stride: usize,
  plane: usize,
  frames: usize,
  bytes: i32,
  bigEndian: bool,
): void {
  for (const end = plane + 8 * frames; plane < end; plane += 8, source += stride) {
    if (bytes === 4) {
      const bits = load<i32>(source);
      store<f64>(plane, reinterpret<f32>(bigEndian ? bswap<i32>(bits) : bits));
    } else {
      const bits = load<i64>(source);
      store<i64>(plane, bigEndian ? bswap<i64>(bits) : bits);
    }
  }
}

/** Samples of one byte, through a table of their 256 values. */
export function unpackBytes(source: usize, stride: usize, plane: usize, frames: usize, table: usize): void {
  for (const end = plane + 8 * frames; plane < end; plane += 8, source += stride) {
    store<f64>(plane, load<f64>(table + 8 * usize(load<u8>(source))));
  }
}
