// Short names for arithmetic on four 32-bit floats. The compiler inlines them all.

export const VECTOR_BYTES: usize = 16;

export function get(address: usize): v128 {
  return v128.load(address);
}

export function put(address: usize, value: v128): void {
  v128.store(address, value);
}

export function magnitudes(address: usize): v128 {
  return f32x4.abs(v128.load(address));
}

/** The float at an address, in every lane. */
export function spread(address: usize): v128 {
  return v128.load32_splat(address);
}

export function all(value: f32): v128 {
  return f32x4.splat(value);
}

export function plus(a: v128, b: v128): v128 {
  return f32x4.add(a, b);
}

export function minus(a: v128, b: v128): v128 {
  return f32x4.sub(a, b);
}

export function times(a: v128, b: v128): v128 {
  return f32x4.mul(a, b);
}

/** For floats of no sign, whose order is that of their bits. It is one instruction on every processor. */
export function larger(a: v128, b: v128): v128 {
  return i32x4.max_s(a, b);
}

export function sumOfLanes(a: v128): f32 {
  return (
    f32x4.extract_lane(a, 0) +
    f32x4.extract_lane(a, 1) +
    (f32x4.extract_lane(a, 2) + f32x4.extract_lane(a, 3))
  );
}

export function largestLane(a: v128): f32 {
  const low = max(f32x4.extract_lane(a, 0), f32x4.extract_lane(a, 1));
  return max(low, max(f32x4.extract_lane(a, 2), f32x4.extract_lane(a, 3)));
}
