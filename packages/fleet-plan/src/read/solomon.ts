/** Solomon's text layout for time windows, and Li and Lim's for pairs, which grew out of it. */
import { checkLimit, InputError, quote } from "@karakuri/core";
import { fromPoints } from "@karakuri/places";
import { type Instance, MOST_STOPS, MOST_VEHICLES } from "../instance.ts";
import type { Rounding } from "../metric.ts";
import { FREE, type Problem, stopWith, vehicleWith } from "../problem.ts";
import { benchmarkInstance } from "./benchmark.ts";

const SOLOMON = /^\s*VEHICLE\s+NUMBER\s+CAPACITY\s/im;
/** Two or three numbers for the fleet, then the depot's nine, the first of which is 0. */
const LI_LIM = /^\s*\d+(?:[ \t]+[\d.]+){1,2}\s*\n\s*0(?:[ \t]+-?[\d.]+){8}[ \t]*\r?\n/;

interface NumberLine {
  numbers: number[];
  line: number;
}

export function looksLikeSolomon(start: string): boolean {
  return SOLOMON.test(start) || LI_LIM.test(start);
}

export function readSolomon(text: string, rounding: Rounding = "exact"): Instance {
  const hasPairs = !SOLOMON.test(text);
  const [fleet, ...nodes] = numberLinesOf(text, hasPairs);
  if (nodes.length === 0) throw new InputError("has no nodes; expected the depot, then the customers");
  checkLimit(nodes.length - 1, MOST_STOPS, "stops");
  for (const [i, node] of nodes.entries()) checkNode(node, i, hasPairs);
  const [count, capacity] = fleet.numbers;
  if (!(Number.isInteger(count) && count > 0 && capacity >= 0))
    throw new InputError("expected the number of vehicles and their capacity", { line: fleet.line });
  checkLimit(count, MOST_VEHICLES, "vehicles");

  const stops = nodes.slice(1).map(({ numbers: [place, , , demand, open, close, service] }) => {
    const isPickup = hasPairs && demand > 0;
    const amount = { [isPickup ? "pickup" : "delivery"]: [Math.abs(demand)] };
    return stopWith(1, { place, windows: [[open, close]], service: [service], ...amount });
  });
  const [, , , , open, close] = nodes[0].numbers;
  const rates = { ...FREE, distance: 1 };
  const vehicle = vehicleWith(1, { start: 0, end: 0, capacity: [capacity], shift: [open, close], rates });
  return benchmarkInstance(
    fromPoints(nodes.map(({ numbers: [, x, y] }) => ({ x, y }))),
    { dimensions: 1, stops, pairs: hasPairs ? pairsOf(nodes) : [], vehicles: new Array(count).fill(vehicle) },
    { rounding, firstId: 0, isFleetUnlimited: false },
  );
}

/** Solomon's files begin with a name, and have headings above the fleet and above the depot. */
function numberLinesOf(text: string, hasPairs: boolean): NumberLine[] {
  const lines: NumberLine[] = [];
  let isInName = !hasPairs;
  for (const [i, content] of text.split("\n").entries()) {
    const numbers = content.match(/\S+/g)?.map(Number);
    isInName &&= !/^\s*VEHICLE\b/i.test(content);
    if (!numbers || isInName) continue;
    if (numbers.every(Number.isFinite)) lines.push({ numbers, line: i + 1 });
    else if (hasPairs || lines.length > 1 || /\d/.test(content))
      throw new InputError(`found ${quote(content.trim())}; expected numbers`, { line: i + 1 });
  }
  return lines;
}

function checkNode({ numbers, line }: NumberLine, expectedId: number, hasPairs: boolean): void {
  const [id, , , demand, open, close, service] = numbers;
  const width = hasPairs ? 9 : 7;
  const fault = (message: string): InputError => new InputError(message, { line });
  if (numbers.length !== width) throw fault(`has ${numbers.length} numbers; expected ${width}`);
  if (id !== expectedId) throw fault(`is node ${id}; expected node ${expectedId}`);
  if (open < 0 || close < open)
    throw fault(`the window is ${open} to ${close}; expected 0 or more, in order`);
  if (service < 0 || (demand < 0 && !hasPairs)) throw fault("has a negative demand or service time");
}

function pairsOf(nodes: NumberLine[]): Problem["pairs"] {
  return nodes.slice(1).flatMap(({ numbers, line }): Problem["pairs"] => {
    const [id, , , demand, , , , pickup, delivery] = numbers;
    const other = nodes[pickup || delivery]?.numbers;
    if (other?.[pickup ? 8 : 7] !== id || other[3] !== -demand || (pickup ? demand > 0 : demand < 0))
      throw new InputError(`node ${id} has no partner that names it and has the opposite demand`, { line });
    return pickup ? [] : [[id - 1, delivery - 1]];
  });
}
