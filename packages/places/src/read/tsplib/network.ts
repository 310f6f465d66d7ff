import { checkLimit, InputError, quote } from "@karakuri/core";
import type { Leg } from "../../costs/costs.ts";
import { fromDegreesMinutes } from "../../costs/earth.ts";
import { tsplibMetrics } from "../../costs/metrics.ts";
import { checkCost, coordinateFault, MOST_MATRIX_ROWS, MOST_POINTS } from "../../limits.ts";
import type { Network } from "../../network.ts";
import type { Places } from "../../places.ts";
import { AXES, emptyMatrix } from "../../weights.ts";
import { type Entry, idsOf, numberLines } from "./entries.ts";

type Entries = Map<string, Entry>;

/** The columns that a row lists: from the first up to, but not including, the second. */
type Layout = (row: number, size: number) => [from: number, to: number];

const upper: Layout = (row, size) => [row + 1, size];
const upperWithDiagonal: Layout = (row, size) => [row, size];
const lower: Layout = (row) => [0, row];
const lowerWithDiagonal: Layout = (row) => [0, row + 1];

/** A triangle by columns is the other triangle by rows. */
const LAYOUTS = {
  FULL_MATRIX: ((_row, size) => [0, size]) as Layout,
  UPPER_ROW: upper,
  LOWER_ROW: lower,
  UPPER_DIAG_ROW: upperWithDiagonal,
  LOWER_DIAG_ROW: lowerWithDiagonal,
  UPPER_COL: lower,
  LOWER_COL: upper,
  UPPER_DIAG_COL: lowerWithDiagonal,
  LOWER_DIAG_COL: upperWithDiagonal,
};

const KNOWN_SECTIONS = ["NODE_COORD", "EDGE_WEIGHT", "FIXED_EDGES", "DISPLAY_DATA"].map(
  (name) => `${name}_SECTION`,
);

/** Reads a TSP or ATSP file of TSPLIB 95. */
export function readTsplib(entries: Entries): Network {
  if (entries.has("TYPE")) oneOf(entries, "TYPE", ["TSP", "ATSP"]);
  for (const { name, line } of entries.values()) {
    if (name.endsWith("_SECTION") && !KNOWN_SECTIONS.includes(name)) {
      throw new InputError(`has a ${name}, which a TSP or ATSP does not have`, { line });
    }
  }
  const metrics = Object.keys(tsplibMetrics) as (keyof typeof tsplibMetrics)[];
  const metric = oneOf(entries, "EDGE_WEIGHT_TYPE", [...metrics, "EXPLICIT"]);
  const size = readDimension(entries, metric === "EXPLICIT" ? MOST_MATRIX_ROWS : MOST_POINTS);
  const fixed = readFixedEdges(entries.get("FIXED_EDGES_SECTION"), size);
  if (metric === "EXPLICIT") {
    const positions = readDisplay(entries.get("DISPLAY_DATA_SECTION"), size);
    return {
      places: { count: size, positions },
      costs: { cost: { metric: "matrix", matrix: readWeights(entries, size), size } },
      fixed,
    };
  }
  const isSolid = metric.endsWith("3D");
  const nodes = readNodes(required(entries, "NODE_COORD_SECTION"), size, isSolid ? 3 : 2);
  const coordinates = metric === "GEO" ? nodes.map(fromDegreesMinutes) : nodes;
  const space = metric === "GEO" ? "earth" : isSolid ? "solid" : "plane";
  return {
    places: { count: size, positions: { space, coordinates } },
    costs: { cost: { metric, coordinates } },
    fixed,
  };
}

function required(entries: Entries, name: string): Entry {
  const entry = entries.get(name);
  if (!entry) throw new InputError(`has no ${name}, which this TSPLIB file needs`);
  return entry;
}

function oneOf<Choice extends string>(entries: Entries, name: string, choices: readonly Choice[]): Choice {
  const { value, line } = required(entries, name);
  const choice = choices.find((known) => known === value);
  if (choice) return choice;
  const hint = value === "TOUR" ? " (give a tour to --evaluate)" : "";
  throw new InputError(`${name} is ${quote(value)}; expected ${choices.join(", ")}${hint}`, { line });
}

function readDimension(entries: Entries, most: number): number {
  const { value, line } = required(entries, "DIMENSION");
  const size = /^\d+$/.test(value) ? Number(value) : 0;
  if (size === 0) throw new InputError(`DIMENSION is ${quote(value)}; expected a count of nodes`, { line });
  checkLimit(size, most, "nodes", { line });
  return size;
}

function nodeIndex(id: number, size: number, line: number): number {
  if (Number.isInteger(id) && id >= 1 && id <= size) return id - 1;
  throw new InputError(`a node's id is ${id}; expected 1 to ${size}, the DIMENSION`, { line });
}

function readNodes(section: Entry, size: number, axes: number): Float64Array {
  const coordinates = new Float64Array(AXES * size);
  const seen = new Uint8Array(size);
  for (const { numbers, line } of numberLines(section)) {
    if (numbers.length !== axes + 1) {
      throw new InputError(`found ${numbers.length} numbers; expected id x y${axes === 3 ? " z" : ""}`, {
        line,
      });
    }
    const node = nodeIndex(numbers[0], size, line);
    if (seen[node]++)
      throw new InputError(`node ${node + 1} comes a second time; expected each once`, { line });
    for (let axis = 0; axis < axes; axis++) {
      const fault = coordinateFault(numbers[axis + 1], axis);
      if (fault) throw new InputError(fault, { line });
      coordinates[AXES * node + axis] = numbers[axis + 1];
    }
  }
  const missing = seen.indexOf(0);
  if (missing < 0) return coordinates;
  const count = seen.reduce((sum, flag) => sum + flag, 0);
  throw new InputError(
    `${section.name} has ${count} nodes and lacks node ${missing + 1}; DIMENSION is ${size}`,
    {
      line: section.line,
    },
  );
}

/** These points only serve a drawing, so faulty ones are no reason to refuse the file. */
function readDisplay(section: Entry | undefined, size: number): Places["positions"] {
  try {
    return section && { space: "plane", coordinates: readNodes(section, size, 2) };
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

function readWeights(entries: Entries, size: number): Float64Array {
  const format = oneOf(entries, "EDGE_WEIGHT_FORMAT", Object.keys(LAYOUTS) as (keyof typeof LAYOUTS)[]);
  const section = required(entries, "EDGE_WEIGHT_SECTION");
  const spans = Array.from({ length: size }, (_, row) => LAYOUTS[format](row, size));
  const wanted = spans.reduce((sum, [from, to]) => sum + to - from, 0);
  const matrix = emptyMatrix(size);
  let count = 0;
  let row = 0;
  let column = spans[0][0];
  for (const { numbers, line } of numberLines(section)) {
    for (const weight of numbers) {
      if (++count > wanted) continue;
      while (column === spans[row][1]) column = spans[++row][0];
      if (row !== column) matrix[row * size + column] = checkCost(weight, { line });
      if (format !== "FULL_MATRIX") matrix[column * size + row] = matrix[row * size + column];
      column++;
    }
  }
  if (count === wanted) return matrix;
  throw new InputError(
    `${section.name} has ${count} numbers; expected ${wanted} for ${format} of DIMENSION ${size}`,
    {
      line: section.line,
    },
  );
}

function readFixedEdges(section: Entry | undefined, size: number): Leg[] {
  if (!section) return [];
  const nodes = Array.from(idsOf(section), ({ id, line }) => nodeIndex(id, size, line));
  if (nodes.length % 2 === 1) {
    throw new InputError(`${section.name} has ${nodes.length} ids; expected pairs`, { line: section.line });
  }
  return Array.from({ length: nodes.length / 2 }, (_, i) => [nodes[2 * i], nodes[2 * i + 1]]);
}
