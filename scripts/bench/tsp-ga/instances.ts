// Reads and measures TSPLIB files with none of the tool's code, so that its answers are checked independently.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export interface Listing {
  name: string;
  file: string;
  type: string;
  cities: number;
  optimum: number;
}

export interface Instance {
  path: string;
  /** The length of a tour of ids, or NaN if it misses a city or a fixed edge. */
  measure(ids: number[]): number;
}

export type Open = (listing: Listing) => Instance;

type Point = number[];
type Distance = (a: number, b: number) => number;

export function readListings(folder: string): Listing[] {
  const [, ...rows] = readFileSync(join(folder, "optima.tsv"), "utf8").trim().split("\n");
  return rows.map((row) => {
    const [name, file, type, cities, , , optimum] = row.split("\t");
    return { name, file, type, cities: Number(cities), optimum: Number(optimum) };
  });
}

/** Park and Miller's generator. */
export function seededRandom(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

function geographic([lat1, lon1]: Point, [lat2, lon2]: Point): number {
  const radians = (value: number): number => (3141592e-6 * (Math.trunc(value) + (5 * (value % 1)) / 3)) / 180;
  const q1 = Math.cos(radians(lon1) - radians(lon2));
  const q2 = Math.cos(radians(lat1) - radians(lat2));
  const q3 = Math.cos(radians(lat1) + radians(lat2));
  return Math.floor(6378.388 * Math.acos(Math.min(1, ((1 + q1) * q2 - (1 - q1) * q3) / 2)) + 1);
}

const squared = (p: Point, q: Point): number => (p[0] - q[0]) ** 2 + (p[1] - q[1]) ** 2;

const METRICS: Record<string, (p: Point, q: Point) => number> = {
  EUC_2D: (p, q) => Math.round(Math.sqrt(squared(p, q))),
  CEIL_2D: (p, q) => Math.ceil(Math.sqrt(squared(p, q))),
  ATT: (p, q) => Math.ceil(Math.sqrt(squared(p, q) / 10)),
  GEO: geographic,
};

function explicitDistance(weights: number[], layout: string, size: number): Distance {
  const matrix = Array.from({ length: size }, () => new Array<number>(size).fill(0));
  let next = 0;
  for (let i = 0; i < size; i++) {
    for (let j = 0; j < size; j++) {
      const isInTriangle = i === j ? layout.includes("DIAG") : i < j === layout.startsWith("UPPER");
      if (layout !== "FULL_MATRIX" && !isInTriangle) continue;
      matrix[i][j] = weights[next++];
      if (layout !== "FULL_MATRIX") matrix[j][i] = matrix[i][j];
    }
  }
  return (a, b) => matrix[a][b];
}

/** Writes a TSPLIB text to `path` with its cities in a random order, since some files list them in a good one. */
export function writeShuffled(text: string, path: string): Instance {
  const keyword = (name: string): string => new RegExp(`^${name}\\s*:\\s*(\\w+)`, "m").exec(text)?.[1] ?? "";
  const section = (name: string): number[] =>
    (new RegExp(`${name}_SECTION([-+.\\de\\s]*)`).exec(text)?.[1].match(/\S+/g) ?? []).map(Number);
  const size = Number(keyword("DIMENSION"));
  const metric = keyword("EDGE_WEIGHT_TYPE");
  const random = seededRandom(size);
  const keys = Array.from({ length: size }, random);
  const original = [...keys.keys()].sort((a, b) => keys[a] - keys[b]);
  const fixed = section("FIXED_EDGES")
    .slice(0, -1)
    .map((id) => original.indexOf(id - 1) + 1);
  const lines = [
    "NAME : shuffled",
    `TYPE : ${keyword("TYPE")}`,
    `DIMENSION : ${size}`,
    `EDGE_WEIGHT_TYPE : ${metric}`,
  ];
  let distance: Distance;
  if (metric === "EXPLICIT") {
    const weight = explicitDistance(section("EDGE_WEIGHT"), keyword("EDGE_WEIGHT_FORMAT"), size);
    distance = (a, b) => weight(original[a], original[b]);
    const rows = original.map((from) => original.map((to) => weight(from, to)).join(" "));
    lines.push("EDGE_WEIGHT_FORMAT : FULL_MATRIX", "EDGE_WEIGHT_SECTION", rows.join("\n"));
  } else {
    const numbers = section("NODE_COORD");
    const points = original.map((city) => numbers.slice(3 * city + 1, 3 * city + 3));
    distance = (a, b) => METRICS[metric](points[a], points[b]);
    lines.push("NODE_COORD_SECTION", points.map(([x, y], i) => `${i + 1} ${x} ${y}`).join("\n"));
  }
  if (fixed.length > 0) lines.push("FIXED_EDGES_SECTION", fixed.join(" "), "-1");
  writeFileSync(path, `${lines.join("\n")}\nEOF\n`);
  return { path, measure: (ids) => (isTour(ids, size, fixed) ? lengthOf(ids, distance) : Number.NaN) };
}

function isTour(ids: number[], size: number, fixed: number[]): boolean {
  const areAdjacent = (a: number, b: number): boolean =>
    [1, size - 1].includes(Math.abs(ids.indexOf(a) - ids.indexOf(b)));
  const visitsAll = ids.length === size && ids.toSorted((a, b) => a - b).every((id, i) => id === i + 1);
  return visitsAll && fixed.every((id, i) => i % 2 === 1 || areAdjacent(id, fixed[i + 1]));
}

function lengthOf(ids: number[], distance: Distance): number {
  return ids.reduce((sum, id, i) => sum + distance(id - 1, ids[(i + 1) % ids.length] - 1), 0);
}
