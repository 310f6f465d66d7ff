import { type Distance, sizeOf } from "@karakuri/places/weights";
import { type Budget, withWorkers } from "@karakuri/runtime";
import worker from "../../region-worker.ts";
import { evolve } from "../evolution/evolve.ts";
import { coordinatesOf } from "../graph/localize.ts";
import { type PointTask, type Solution, type Task, taskDistance } from "../task.ts";
import { partition } from "./partition.ts";
import { Seams } from "./seams.ts";
import { type RegionJob, solveRegions } from "./solve-regions.ts";

/** Small regions are quick, and large ones have fewer seams, so they grow with the time that each city may have. */
const LEAST_REGION_CITIES = 25_000;
const MOST_REGION_CITIES = 125_000;
const REGION_CITIES_PER_SECOND = 3.3e8;
/** More threads than the cities have regions of this size would only add seams. */
const LEAST_CITIES_PER_THREAD = 10_000;
/** The ends of fixed edges are solved with the seams, which must stay few. */
const MOST_FIXED_SHARE = 0.01;
/** A city on a seam brings the ends of stretches with it. */
const SEAM_WEIGHT = 1.3;
/** An edge is long at this many times its region's mean. */
const LONG_EDGE = 3;
/** The time kept for long edges, as a share of the regions'. */
const LONG_EDGE_SHARE = 0.06;

export function suitsRegions(task: Task, budget: Budget): task is PointTask {
  const size = sizeOf(task.costs);
  return (
    task.costs.metric !== "matrix" &&
    size > 2 * regionCities(size, budget) &&
    task.fixed.length < MOST_FIXED_SHARE * size
  );
}

function regionCities(size: number, { seconds, threads }: Budget): number {
  const fitting = (REGION_CITIES_PER_SECOND * seconds * threads) / size;
  return Math.max(LEAST_REGION_CITIES, Math.min(MOST_REGION_CITIES, fitting));
}

/** Solves regions apart, each small enough for the processor's cache, and then the seams between them. */
export async function searchByRegions(
  task: PointTask,
  budget: Budget,
  onBest: (length: number) => void,
): Promise<Solution> {
  const size = sizeOf(task.costs);
  const threads = Math.min(budget.threads, Math.floor(size / LEAST_CITIES_PER_THREAD));
  const regionCount = threads * Math.ceil(size / threads / regionCities(size, budget));
  const { regions, isOnSeam: isFreed } = partition(task, regionCount);
  const seamShare = (SEAM_WEIGHT * isFreed.reduce((count, mark) => count + mark, 0)) / size + LONG_EDGE_SHARE;
  const tours = await tourRegions(task, regions, threads, budget.part(1 / (1 + seamShare)));
  for (const city of task.fixed.flat()) if (city < size) isFreed[city] = 1;
  const distance = taskDistance(task);
  for (const tour of tours) freeLongEdges(distance, tour, isFreed);
  const seams = new Seams(task, tours, isFreed);
  const report = (length: number): void => onBest(length + seams.extraLength);
  const { order } = await evolve(seams.task, budget, { guide: seams.guide, onBest: report });
  return { order: seams.expand(order), stopped: budget.stopped };
}

/** A region's tour joins its clusters by long edges that the whole tour may not need, so those are solved again. */
function freeLongEdges(distance: Distance, tour: Int32Array, isFreed: Uint8Array): void {
  const next = (i: number): number => tour[(i + 1) % tour.length];
  const legs = new Float64Array(tour.length).map((_, i) => distance(tour[i], next(i)));
  const longest = (LONG_EDGE * legs.reduce((sum, leg) => sum + leg)) / legs.length;
  for (let i = 0; i < legs.length; i++) if (legs[i] > longest) isFreed[tour[i]] = isFreed[next(i)] = 1;
}

async function tourRegions(
  { costs }: PointTask,
  regions: Int32Array[],
  threads: number,
  budget: Budget,
): Promise<Int32Array[]> {
  const each = regions.length / threads;
  const jobOf = (thread: number): RegionJob => ({
    regions: regions
      .slice(thread * each, (thread + 1) * each)
      .map((cities) => ({ ...costs, coordinates: coordinatesOf(costs.coordinates, cities) })),
    budget: budget.shared,
  });
  const orders = await withWorkers(worker, async (workers) => {
    const others = workers.runEach(threads - 1, "solveRegions", (thread) => jobOf(thread + 1));
    return [await solveRegions(jobOf(0)), ...(await others)].flat();
  });
  // Each thread has counted its work on a budget of its own.
  budget.spend(budget.remaining * budget.shared.workPerSecond);
  return orders.map((order, region) => order.map((city) => regions[region][city]));
}
