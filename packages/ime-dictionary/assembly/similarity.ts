// Dot products of word vectors. Vector `row` lies at `row * ROW_BYTES`, as signed four-bit numbers.

const ROW_BYTES: usize = 128;

function products(a: v128, b: v128): v128 {
  return i16x8.add(i16x8.extmul_low_i8x16_s(a, b), i16x8.extmul_high_i8x16_s(a, b));
}

export function dot(rowA: usize, rowB: usize): i32 {
  let sums = i16x8.splat(0);
  for (let offset: usize = 0; offset < ROW_BYTES; offset += 16) {
    const a = v128.load(rowA * ROW_BYTES + offset);
    const b = v128.load(rowB * ROW_BYTES + offset);
    const high = products(i8x16.shr_s(a, 4), i8x16.shr_s(b, 4));
    const low = products(i8x16.shr_s(i8x16.shl(a, 4), 4), i8x16.shr_s(i8x16.shl(b, 4), 4));
    sums = i16x8.add(sums, i16x8.add(high, low));
  }
  const wide = i32x4.extadd_pairwise_i16x8_s(sums);
  return (
    i32x4.extract_lane(wide, 0) +
    i32x4.extract_lane(wide, 1) +
    i32x4.extract_lane(wide, 2) +
    i32x4.extract_lane(wide, 3)
  );
}
