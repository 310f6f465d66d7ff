// Arithmetic on arrays of 32-bit floats, for the optimisers. Lengths are in bytes, a multiple of 16.
import { all, get, plus, put, sumOfLanes, times, VECTOR_BYTES } from "@karakuri/audio/assembly/shared/lanes";

export function dot(a: usize, b: usize, bytes: usize): f32 {
  let sum = all(0);
  for (let i: usize = 0; i < bytes; i += VECTOR_BYTES) sum = plus(sum, times(get(a + i), get(b + i)));
  return sumOfLanes(sum);
}

/** out = aScale a + bScale b */
export function combine(out: usize, aScale: f32, a: usize, bScale: f32, b: usize, bytes: usize): void {
  const aScales = all(aScale);
  const bScales = all(bScale);
  for (let i: usize = 0; i < bytes; i += VECTOR_BYTES) {
    put(out + i, plus(times(aScales, get(a + i)), times(bScales, get(b + i))));
  }
}

export function multiply(out: usize, a: usize, b: usize, bytes: usize): void {
  for (let i: usize = 0; i < bytes; i += VECTOR_BYTES) put(out + i, times(get(a + i), get(b + i)));
}
