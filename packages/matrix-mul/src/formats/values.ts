const NON_FINITE = /^([-+]?)(?:(inf|infinity)|nan)$/i;

/** The value of `nan` or `inf`, as NumPy, R and others spell them; undefined for other text. */
export function nonFiniteValue(text: string): number | undefined {
  const match = NON_FINITE.exec(text);
  if (!match) return undefined;
  return match[2] ? Number(`${match[1]}Infinity`) : Number.NaN;
}

/** Numbers in full, with `nan` and `inf` spelled so that NumPy, pandas and R read them. */
export function joinValues(values: Float64Array, separator: string): string {
  const text = values.join(separator);
  return text.includes("I") ? text.replaceAll("Infinity", "Inf") : text;
}
