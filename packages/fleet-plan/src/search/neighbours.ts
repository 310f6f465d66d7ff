import { breathe, isBreathDue, sharedArray } from "@karakuri/runtime";
import Flatbush from "flatbush";
import { between } from "../metric.ts";
import type { Model } from "./model.ts";

const WIDTH = 64;
const NARROW_WIDTH = 32;
/** Up to here every pair of stops is compared. */
const MOST_COMPARED_STOPS = 2500;
/** How much the least wait between two stops counts against them, beside the drive. */
const WAIT_WEIGHT = 0;

/** The `width` nearest stops to each stop, nearest first. */
export interface Neighbours {
  width: number;
  stops: Int32Array;
  /** The least that a leg between the two can cost, either way and on any vehicle. */
  gaps: Float32Array;
}

export async function findNeighbours(model: Model): Promise<Neighbours> {
  const { stopCount, place } = model;
  const isLarge = stopCount > MOST_COMPARED_STOPS;
  const width = Math.max(0, Math.min(isLarge ? NARROW_WIDTH : WIDTH, stopCount - 1));
  const stops = sharedArray(Int32Array, stopCount * width);
  const gaps = sharedArray(Float32Array, stopCount * width);
  const kinds = [
    ...new Map(
      model.kinds.map((kind) => [JSON.stringify([kind.vehicle.travel, kind.vehicle.rates]), kind]),
    ).values(),
  ];
  const isDirected = model.problem.travels.some(({ time }) => time.matrix && !time.isSymmetric);
  const everyStop = Array.from(place.keys());
  const candidatesOf = isLarge && !kinds[0].cost.matrix ? spatialIndex(model, width) : () => everyStop;
  const scores = new Float64Array(width + 1);
  const nearest = new Int32Array(width + 1);
  for (let stop = 0; stop < stopCount; stop++) {
    let count = 0;
    for (const other of candidatesOf(stop)) {
      if (other === stop) continue;
      let score = between(kinds[0].cost, place[stop], place[other]);
      if (isDirected) score = Math.min(score, between(kinds[0].cost, place[other], place[stop]));
      if (WAIT_WEIGHT > 0)
        score +=
          WAIT_WEIGHT *
          Math.max(
            0,
            model.open[other] - model.close[stop] - kinds[0].dwell[stop] - score,
            model.open[stop] - model.close[other] - kinds[0].dwell[other] - score,
          );
      if (count === width && score >= scores[width - 1]) continue;
      let i = Math.min(count, width - 1);
      for (; i > 0 && scores[i - 1] > score; i--) {
        scores[i] = scores[i - 1];
        nearest[i] = nearest[i - 1];
      }
      scores[i] = score;
      nearest[i] = other;
      if (count < width) count++;
    }
    for (let i = 0; i < width; i++) {
      const here = place[stop];
      const there = place[nearest[i]];
      let gap = Infinity;
      for (const kind of kinds) gap = Math.min(gap, kind.legCost(here, there), kind.legCost(there, here));
      stops[stop * width + i] = nearest[i];
      gaps[stop * width + i] = gap;
    }
    if (isBreathDue()) await breathe();
  }
  return { width, stops, gaps };
}

/** Finds a stop's nearest by the two axes along which the points spread most. */
function spatialIndex({ kinds, place }: Model, width: number): (stop: number) => number[] {
  const { points } = kinds[0].cost;
  const [xs, ys] = [0, 1, 2]
    .map((axis) => Float64Array.from(place, (i) => points[3 * i + axis]))
    .sort((a, b) => spreadOf(b) - spreadOf(a));
  const index = new Flatbush(place.length);
  for (let stop = 0; stop < place.length; stop++) index.add(xs[stop], ys[stop]);
  index.finish();
  return (stop) => index.neighbors(xs[stop], ys[stop], width + 1);
}

function spreadOf(values: Float64Array): number {
  return values.reduce((a, b) => Math.max(a, b)) - values.reduce((a, b) => Math.min(a, b));
}
