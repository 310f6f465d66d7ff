/** Null for silence, since JSON has no minus infinity. */
export function toDecibels(amplitude: number): number | null {
  return amplitude > 0 ? 20 * Math.log10(amplitude) : null;
}

export function fromDecibels(decibels: number): number {
  return 10 ** (decibels / 20);
}
