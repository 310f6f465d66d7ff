/** Filter state below this is dropped: in silence it would decay into denormal numbers, which are slow. */
const NEGLIGIBLE: f64 = 1e-60;

/**
 * Passes two planes, one in each lane, through BS.1770's shelf and high-pass in transposed direct form II.
 * Returns the weighted sum of the output's squares.
 *
 * @param coefficients The shelf's b0, b1, b2, a1 and a2, then the high-pass's a1 and a2.
 * @param state Four vectors, kept from call to call.
 */
export function kWeightPair(
  first: usize,
  second: usize,
  frames: usize,
  coefficients: usize,
  state: usize,
  firstWeight: f64,
  secondWeight: f64,
): f64 {
  const b0 = v128.load64_splat(coefficients);
  const b1 = v128.load64_splat(coefficients, 8);
  const b2 = v128.load64_splat(coefficients, 16);
  const a1 = v128.load64_splat(coefficients, 24);
  const a2 = v128.load64_splat(coefficients, 32);
  const highPassA1 = v128.load64_splat(coefficients, 40);
  const highPassA2 = v128.load64_splat(coefficients, 48);
  let shelf1 = v128.load(state);
  let shelf2 = v128.load(state, 16);
  let highPass1 = v128.load(state, 32);
  let highPass2 = v128.load(state, 48);
  let sums = f64x2.splat(0);
  for (let at: usize = 0; at < 8 * frames; at += 8) {
    const x = f64x2(load<f64>(first + at), load<f64>(second + at));
    const shelved = f64x2.add(f64x2.mul(b0, x), shelf1);
    shelf1 = f64x2.sub(f64x2.add(f64x2.mul(b1, x), shelf2), f64x2.mul(a1, shelved));
    shelf2 = f64x2.sub(f64x2.mul(b2, x), f64x2.mul(a2, shelved));
    // The high-pass's numerator is 1, -2, 1.
    const y = f64x2.add(shelved, highPass1);
    highPass1 = f64x2.sub(f64x2.sub(highPass2, f64x2.add(shelved, shelved)), f64x2.mul(highPassA1, y));
    highPass2 = f64x2.sub(shelved, f64x2.mul(highPassA2, y));
    sums = f64x2.add(sums, f64x2.mul(y, y));
  }
  v128.store(state, flushed(shelf1));
  v128.store(state, flushed(shelf2), 16);
  v128.store(state, flushed(highPass1), 32);
  v128.store(state, flushed(highPass2), 48);
  return firstWeight * f64x2.extract_lane(sums, 0) + secondWeight * f64x2.extract_lane(sums, 1);
}

function flushed(values: v128): v128 {
  return v128.and(values, f64x2.gt(f64x2.abs(values), f64x2.splat(NEGLIGIBLE)));
}
