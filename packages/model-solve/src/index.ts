import { InputError, type Stopped } from "@karakuri/core";
import { describeFault, encodeNbt, HALT, simulate, type Trace } from "@karakuri/nanobot";
import { Budget, type SearchOptions, WorkerPool } from "@karakuri/runtime";
import { emptyGrid, type Grid, type Model } from "@karakuri/voxel";
import { assembleTrace } from "./search/assemble.ts";
import { cheapestRoute, type Leg, legsBetween } from "./search/routes.ts";
import { type Findings, type Improvement, WORK_PER_SECOND } from "./search/search.ts";
import { sweep } from "./sweep.ts";
import { checkWellFormed } from "./well-formed.ts";
import type { tasks } from "./worker.ts";

export { InputError, type Stopped } from "@karakuri/core";
export type { SearchOptions } from "@karakuri/runtime";
export { decodeMdl, type Model } from "@karakuri/voxel";

/** What to turn into what. A model that is left out is empty. */
export type Problem = Pick<Trace, "name" | "source" | "target">;

/** A trace that the simulator has accepted, with its models. */
export interface Solution extends Trace {
  energy: number;
  steps: number;
  stopped: Stopped;
}

/** Threads are limited so that together they stay within this much memory. */
const MEMORY_BYTES = 1.4e9;
const THREAD_BYTES = 40e6;
const THREAD_BYTES_PER_VOXEL = 42;

/**
 * Plans a low-energy trace from the source to the target, under the rules of the 2018 contest's full round.
 * Throws an `InputError` if a model is not well-formed, or if the two differ in resolution.
 */
export async function solveModel(problem: Problem, options: SearchOptions = {}): Promise<Solution> {
  const budget = Budget.start(options, WORK_PER_SECOND);
  const [source, target] = checkedModels(problem);
  const { nbt, stopped } = await planTrace(source, target, budget, options.onProgress);
  const { energy, steps, fault } = simulate({ nbt, source, target });
  if (fault) throw new Error(`the planned trace is invalid: ${describeFault(fault)}`);
  return { ...problem, nbt, energy, steps, stopped };
}

async function planTrace(
  source: Grid,
  target: Grid,
  budget: Budget,
  onProgress: SearchOptions["onProgress"],
): Promise<Pick<Solution, "nbt" | "stopped">> {
  if (Buffer.compare(source.cells, target.cells) === 0) return { nbt: encodeNbt([HALT]), stopped: "optimal" };
  const legs = legsBetween(source, target);
  const findings = await searchInThreads(legs, budget, onProgress);
  return {
    nbt: assembleTrace(legs, findings, budget.seed) ?? sweep(source, target),
    stopped: findings.every(({ converged }) => converged) ? "converged" : budget.stopped,
  };
}

function checkedModels({ source, target }: Problem): [source: Grid, target: Grid] {
  const resolution = source?.resolution ?? target?.resolution;
  if (resolution === undefined) throw new InputError("there is no model; expected a source or a target");
  if (target && target.resolution !== resolution) {
    throw new InputError(
      `the source has resolution ${resolution} and the target ${target.resolution}; expected the same`,
    );
  }
  const checked = (model: Model | undefined): Grid => {
    if (model) checkWellFormed(model);
    return model ?? emptyGrid(resolution);
  };
  return [checked(source), checked(target)];
}

async function searchInThreads(
  legs: Leg[],
  budget: Budget,
  onProgress: SearchOptions["onProgress"],
): Promise<Findings[]> {
  const threadBytes = THREAD_BYTES + THREAD_BYTES_PER_VOXEL * legs[0].whole.cells.length;
  const threads = Math.max(1, Math.min(budget.threads, Math.floor(MEMORY_BYTES / threadBytes)));
  const pool = new WorkerPool<typeof tasks>(import.meta.resolve("#dist/worker.js"), threads);
  const energies: (number | undefined)[] = [];
  const report = ({ leg, energy }: Improvement): void => {
    energies[leg] = Math.min(energy, energies[leg] ?? Infinity);
    const route = cheapestRoute(legs, (index) => energies[index]);
    if (route) onProgress?.(`energy ${route.energy.toLocaleString("en")}`);
  };
  try {
    return await pool.runAll(
      "search",
      (thread) => ({ legs, budget: budget.shared, thread, threads }),
      report,
    );
  } finally {
    await pool.close();
  }
}
