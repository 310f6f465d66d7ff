// SplitMix64 (Steele, Lea and Flood, 2014).
let state: u64 = 0;

export function seed(high: u32, low: u32): void {
  state = (u64(high) << 32) | u64(low);
}

function bits(): u64 {
  state += (u64(0x9e3779b9) << 32) | 0x7f4a7c15;
  let z = state;
  z = (z ^ (z >> 30)) * ((u64(0xbf58476d) << 32) | 0x1ce4e5b9);
  z = (z ^ (z >> 27)) * ((u64(0x94d049bb) << 32) | 0x133111eb);
  return z >> 32;
}

/** Above 0, and below 1. */
export function uniform(): f64 {
  return (f64(bits()) + 0.5) * (1.0 / 4294967296.0);
}

export function below(count: i32): i32 {
  return i32((bits() * u64(count)) >> 32);
}
