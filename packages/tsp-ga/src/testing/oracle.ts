import { Random } from "@karakuri/runtime";
import type { Tour } from "../index.ts";

export type Cost = (from: number, to: number) => number;

export interface Rules {
  open?: boolean;
  /** Ids, from 1. */
  start?: number;
  end?: number;
  fixed?: [number, number][];
}

export const idsOf = (tour: Tour): number[] => tour.stops.map(({ id }) => id);

/** The length of a tour of ids, or Infinity if it breaks a rule or misses a place. */
export function lengthUnder(
  rules: Rules,
  ids: number[],
  size: number,
  cost: Cost,
  directed: boolean,
): number {
  const legs = ids.map((id, i) => [id, ids[(i + 1) % size]]).slice(0, rules.open ? -1 : size);
  const hasEdge = ([a, b]: number[]): boolean =>
    legs.some(([from, to]) => (from === a && to === b) || (!directed && from === b && to === a));
  const obeys =
    ids.length === size &&
    new Set(ids).size === size &&
    (rules.start ?? ids[0]) === ids[0] &&
    (rules.end ?? ids[size - 1]) === ids[size - 1] &&
    (rules.fixed ?? []).every(hasEdge);
  return obeys
    ? legs.reduce((sum, [from, to]) => sum + (from === to ? 0 : cost(from - 1, to - 1)), 0)
    : Infinity;
}

export function bruteForce(rules: Rules, size: number, cost: Cost, directed: boolean): number {
  const extend = (ids: number[], rest: number[]): number =>
    rest.length === 0
      ? lengthUnder(rules, ids, size, cost, directed)
      : Math.min(...rest.map((id, i) => extend([...ids, id], rest.toSpliced(i, 1))));
  return extend(
    [],
    Array.from({ length: size }, (_, i) => i + 1),
  );
}

export function randomPoints(count: number, seed: number, side = 1000): { x: number; y: number }[] {
  const random = new Random(seed);
  return Array.from({ length: count }, () => ({ x: random.below(side), y: random.below(side) }));
}

export function randomMatrix(size: number, seed: number, directed: boolean, greatest = 100): number[][] {
  const random = new Random(seed);
  const rows = Array.from({ length: size }, () => Array.from({ length: size }, () => random.below(greatest)));
  return rows.map((row, i) => row.map((cost, j) => (i === j ? 0 : directed || i < j ? cost : rows[j][i])));
}
