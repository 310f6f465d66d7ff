const NON_FINITE = /^([-+]?)(?:(inf|infinity)|nan)$/i;

/** The value of `nan` or `inf`, as NumPy, R and others spell them; undefined for other text. */
export function nonFiniteValue(text: string): number | undefined {
  const match = NON_FINITE.exec(text);
  if (!match) return undefined;
  return match[2] ? Number(`${match[1]}Infinity`) : Number.NaN;
}

/** Numbers in full, with `nan` and `inf` spelled so that NumPy, pandas and R read them. */
export function joinValues(values: Float64Array, separator: string): string {
  // Unlike join, this keeps the digits out of V8's cache of numbers, which would hold tens of megabytes of them.
  const json = JSON.stringify(Array.from(values));
  if (json.includes("null")) return values.join(separator).replaceAll("Infinity", "Inf");
  return json.slice(1, -1).replaceAll(",", separator);
}
