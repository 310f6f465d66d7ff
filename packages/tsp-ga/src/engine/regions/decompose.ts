import { sizeOf } from "@karakuri/places/weights";
import { type Budget, withWorkers } from "@karakuri/runtime";
import worker from "../../region-worker.ts";
import { evolve } from "../evolution/evolve.ts";
import { coordinatesOf } from "../graph/localize.ts";
import type { PointTask, Solution, Task } from "../task.ts";
import { partition } from "./partition.ts";
import { Seams } from "./seams.ts";
import { type RegionJob, solveRegions } from "./solve-regions.ts";

/** Small regions are quick, and large ones have fewer seams, so they grow with the time that each city may have. */
const LEAST_REGION_CITIES = 25_000;
const MOST_REGION_CITIES = 100_000;
const REGION_CITIES_PER_SECOND = 1.5e8;
/** More threads than the cities have regions of this size would only add seams. */
const LEAST_CITIES_PER_THREAD = 10_000;
/** The ends of fixed edges are solved with the seams, which must stay few. */
const MOST_FIXED_SHARE = 0.01;
/** A city on a seam brings the ends of stretches with it. */
const SEAM_WEIGHT = 1.3;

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
  const { regions, isOnSeam } = partition(
    task,
    threads * Math.ceil(size / threads / regionCities(size, budget)),
  );
  for (const city of task.fixed.flat()) if (city < size) isOnSeam[city] = 1;
  const seamWork = SEAM_WEIGHT * isOnSeam.reduce((count, mark) => count + mark, 0);
  const tours = await tourRegions(task, regions, threads, budget.part(size / (size + seamWork)));
  const seams = new Seams(task, tours, isOnSeam);
  const { order } = await evolve(seams.task, budget, {
    onBest: (length) => onBest(length + seams.extraLength),
  });
  return { order: seams.expand(order), stopped: budget.stopped };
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
  budget.spend(budget.remaining * budget.shared.workPerSecond);
  return orders.map((order, region) => order.map((city) => regions[region][city]));
}
