// The float64 kernel, after Goto and van de Geijn, "Anatomy of High-Performance Matrix Multiplication" (2008).
// Pointers and strides are in bytes. A panel holds four rows of A, or four columns of B, interleaved so that
// each step along the shared dimension reads 32 adjacent bytes.

/** Interleaves four rows of `depth` numbers into a panel. */
export function packRows(rows: usize, stride: usize, panel: usize, depth: usize): void {
  for (let k: usize = 0; k < depth; k++) {
    const from = rows + (k << 3);
    const to = panel + (k << 5);
    store<f64>(to, load<f64>(from));
    store<f64>(to, load<f64>(from + stride), 8);
    store<f64>(to, load<f64>(from + 2 * stride), 16);
    store<f64>(to, load<f64>(from + 3 * stride), 24);
  }
}

/** Deals one row of B out to `count` panels, four numbers to each. */
export function packColumns(row: usize, panels: usize, panelBytes: usize, count: usize): void {
  for (let i: usize = 0; i < count; i++) {
    const from = row + (i << 5);
    const to = panels + i * panelBytes;
    v128.store(to, v128.load(from));
    v128.store(to, v128.load(from, 16), 16);
  }
}

/**
 * Adds one panel of A times each of `count` panels of B to four rows of C. A 4 x 4 tile stays in eight
 * registers. It starts from C and adds in order of k, so every sum is the schoolbook loop's, to the bit.
 */
export function multiplyPanels(
  a: usize,
  b: usize,
  c: usize,
  stride: usize,
  depth: usize,
  count: usize,
): void {
  const aEnd = a + (depth << 5);
  for (const cEnd = c + (count << 5); c < cEnd; c += 32) {
    const c1 = c + stride;
    const c2 = c1 + stride;
    const c3 = c2 + stride;
    let left0 = v128.load(c);
    let right0 = v128.load(c, 16);
    let left1 = v128.load(c1);
    let right1 = v128.load(c1, 16);
    let left2 = v128.load(c2);
    let right2 = v128.load(c2, 16);
    let left3 = v128.load(c3);
    let right3 = v128.load(c3, 16);
    let step = a;
    do {
      const left = v128.load(b);
      const right = v128.load(b, 16);
      const a0 = v128.load64_splat(step);
      const a1 = v128.load64_splat(step, 8);
      const a2 = v128.load64_splat(step, 16);
      const a3 = v128.load64_splat(step, 24);
      left0 = f64x2.add(left0, f64x2.mul(a0, left));
      right0 = f64x2.add(right0, f64x2.mul(a0, right));
      left1 = f64x2.add(left1, f64x2.mul(a1, left));
      right1 = f64x2.add(right1, f64x2.mul(a1, right));
      left2 = f64x2.add(left2, f64x2.mul(a2, left));
      right2 = f64x2.add(right2, f64x2.mul(a2, right));
      left3 = f64x2.add(left3, f64x2.mul(a3, left));
      right3 = f64x2.add(right3, f64x2.mul(a3, right));
      step += 32;
      b += 32;
    } while (step < aEnd);
    v128.store(c, left0);
    v128.store(c, right0, 16);
    v128.store(c1, left1);
    v128.store(c1, right1, 16);
    v128.store(c2, left2);
    v128.store(c2, right2, 16);
    v128.store(c3, left3);
    v128.store(c3, right3, 16);
  }
}
