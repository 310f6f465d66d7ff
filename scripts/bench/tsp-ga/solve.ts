import type { Bench } from "../support/benchmark.ts";
import { type Measurement, measure } from "../support/measure.ts";
import type { Instance } from "./instances.ts";

type Run = Measurement & { length: number; stopped: string; bound: number };

/**
 * Runs the tool, and checks its length, its bound and any claim of a proof.
 *
 * @param optimum 0 if it is not known.
 */
export async function solve(
  bench: Bench,
  instance: Instance,
  optimum: number,
  ...args: string[]
): Promise<Run> {
  const { path } = instance;
  const run = await measure(["tsp-ga", path, ...args]);
  const { length, stops, stopped, bound = 0 } = JSON.parse(run.stdout);
  const measured = instance.measure(stops.map(({ id }: { id: number }) => id));
  bench.check(measured === length && length >= optimum, `${path}: said ${length}, measures ${measured}`);
  if (optimum > 0) {
    bench.check(bound <= optimum, `${path}: the bound ${bound} is above the optimum`);
    bench.check(stopped !== "optimal" || length === optimum, `${path}: ${length} is not the optimum`);
  }
  return { ...run, length, stopped, bound };
}

export const gapOf = (length: number, optimum: number): number => 100 * (length / optimum - 1);
