import { greatestBelow } from "@karakuri/places/weights";

/**
 * Replaces each "no way" by a cost above that of any real tour, so that a search avoids them if it can. People
 * also bar a way with a huge cost, beside which the others would be lost in rounding; that is brought down as
 * far as leaves the best tour the same.
 */
export function withPenalties(matrix: Float64Array, size: number): Float64Array {
  const aboveAnyTour = (cost: number): number => 2 * size * cost;
  const greatest = greatestBelow(matrix, Infinity);
  const cap = Math.min(greatest, aboveAnyTour(greatestBelow(matrix, greatest)) || greatest);
  if (cap === greatest && !matrix.includes(Infinity)) return matrix;
  const penalty = Math.ceil(aboveAnyTour(cap)) || 1;
  return matrix.map((cost) => (cost === Infinity ? penalty : Math.min(cost, cap)));
}
