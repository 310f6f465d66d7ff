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
