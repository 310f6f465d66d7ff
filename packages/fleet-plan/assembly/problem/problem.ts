// The problem, as `src/engine/encode.ts` writes it.
import { List, none } from "./list";
import { Break, Kind, Metric, Node, Numbers, OUT } from "./node";
import { read, readFlag, readInteger, readNumbers } from "./tape";

export const TOLERANCE: f64 = 1e-7;

export let dimensions: i32 = 0;
/** For each dimension, 1 over a stop's mean load. */
export let loadScale: Numbers = none<Numbers>();
export let hasPairs: bool = false;
export let hasReloads: bool = false;
export let hasReleases: bool = false;
export let hasWindows: bool = false;
/** Whether time, or anything else that adds up along legs, can rule a route out. */
export let isTimed: bool = false;
/** Whether a route's peak load depends on its order. If not, it is the sum of its stops'. */
export let hasPeaks: bool = false;
export let needsScheduler: bool = false;
export const stops = new List<Node>();
export const kinds = new List<Kind>();
/** For each vehicle. */
export const kindOf = new List<Kind>();
export let anyTime: Numbers = none<Numbers>();

const metrics = new List<Metric>();
let points: Numbers = none<Numbers>();

/** Returns where the caller is to put a matrix. */
export function allocateMatrix(cells: i32): usize {
  return heap.alloc(8 * cells);
}

export function readProblem(): void {
  hasReloads = readFlag();
  hasReleases = readFlag();
  hasWindows = readFlag();
  isTimed = readFlag();
  hasPeaks = readFlag();
  loadScale = readNumbers();
  dimensions = loadScale.length;
  points = readNumbers();
  anyTime = readNumbers();
  for (let count = readInteger(); count > 0; count--) metrics.push(readMetric());
  for (let count = readInteger(); count > 0; count--) stops.push(readStop());
  for (let count = readInteger(); count > 0; count--) pair(stops.at(readInteger()), stops.at(readInteger()));
  for (let count = readInteger(); count > 0; count--) kinds.push(readKind());
  for (let count = readInteger(); count > 0; count--) kindOf.push(kinds.at(readInteger()));
}

export function newNode(place: i32): Node {
  const node = new Node();
  node.route = OUT;
  node.next = node;
  node.prev = node;
  node.legCost = -Infinity;
  node.windows = anyTime;
  locate(node, place);
  if (hasPeaks) {
    node.load = new StaticArray<f64>(dimensions);
    node.peakBefore = new StaticArray<f64>(dimensions);
    node.peakAfter = new StaticArray<f64>(dimensions);
  }
  return node;
}

export function locate(node: Node, place: i32): void {
  node.place = place;
  if (place < 0 || points.length === 0) return;
  node.x = points[3 * place];
  node.y = points[3 * place + 1];
  node.z = points[3 * place + 2];
}

/** A limit that an impassable leg, which is infinite, always breaks. */
function limit(value: f64): f64 {
  return min(value + TOLERANCE, f64.MAX_VALUE);
}

function readMetric(): Metric {
  const metric = new Metric();
  metric.matrix = usize(read());
  metric.size = readInteger();
  metric.bend = read();
  metric.factor = read();
  metric.steps = read();
  metric.step = 1 / metric.steps;
  metric.bias = read();
  return metric;
}

function readStop(): Node {
  const stop = newNode(readInteger());
  stop.index = stops.length;
  stop.request = stop;
  stop.worth = read();
  stop.release = read();
  stop.delivery = readNumbers();
  stop.pickup = readNumbers();
  stop.amount = new StaticArray<f64>(dimensions);
  for (let d = 0; d < dimensions; d++) stop.amount[d] = stop.delivery[d] + stop.pickup[d];
  stop.service = readNumbers();
  for (let type = 0; type < stop.service.length; type++)
    stop.leastService = min(stop.leastService, stop.service[type]);
  stop.setup = readNumbers();
  stop.windows = readNumbers();
  stop.open = max(stop.windows[0], stop.release);
  stop.close = limit(stop.windows[stop.windows.length - 3]);
  return stop;
}

function pair(pickup: Node, delivery: Node): void {
  hasPairs = true;
  pickup.partner = delivery;
  delivery.partner = pickup;
  delivery.request = pickup;
}

function readKind(): Kind {
  const kind = new Kind();
  kind.cost = metrics.at(readInteger());
  kind.time = metrics.at(readInteger());
  kind.distance = metrics.at(readInteger());
  kind.rate = read();
  kind.extraRate = read();
  kind.fixedCost = read();
  kind.serviceRate = read();
  kind.dutyRate = read();
  kind.costIsTime = kind.cost === kind.time && kind.rate === 1 && kind.extraRate === 0;
  kind.needsScheduler = readFlag();
  if (kind.needsScheduler) needsScheduler = true;
  kind.type = readInteger();
  kind.start = newNode(readInteger());
  kind.end = newNode(readInteger());
  kind.start.open = read();
  kind.end.close = limit(read());
  kind.maxStops = read();
  kind.maxReloads = read();
  kind.maxDuration = limit(read());
  kind.maxDriving = read() + TOLERANCE;
  kind.maxDistance = read() + TOLERANCE;
  kind.hasRange = kind.maxDriving < Infinity || kind.maxDistance < Infinity;
  kind.reloadTime = read();
  kind.reloadPlaces = readNumbers();
  kind.capacity = readNumbers();
  for (let d = 0; d < dimensions; d++) kind.capacity[d] += TOLERANCE;
  kind.breaks = new StaticArray<Break>(readInteger());
  for (let i = 0; i < kind.breaks.length; i++) kind.breaks[i] = readBreak();
  const barred = readInteger();
  if (barred > 0) kind.mayServe = new StaticArray<bool>(stops.length).fill(true);
  for (let i = 0; i < barred; i++) kind.mayServe[readInteger()] = false;
  return kind;
}

function readBreak(): Break {
  const rest = new Break();
  rest.duration = read();
  rest.windows = readNumbers();
  rest.maxLoad = readNumbers();
  const onlyOnDuty = readFlag();
  rest.first = onlyOnDuty ? rest.windows[0] : -Infinity;
  rest.last = onlyOnDuty ? rest.windows[rest.windows.length - 3] + rest.duration : Infinity;
  return rest;
}
