import { InputError, type Stopped } from "@karakuri/core";
import { describeFault, encodeNbt, HALT, simulate, type Trace } from "@karakuri/nanobot";
import { Budget, type SearchOptions } from "@karakuri/runtime";
import { emptyGrid, type Grid, type Model } from "@karakuri/voxel";
import { assembleTrace, lastResort } from "./search/assemble.ts";
import { legsBetween } from "./search/routes.ts";
import { WORK_PER_SECOND } from "./search/search.ts";
import { searchInThreads } from "./search/threads.ts";
import { checkWellFormed } from "./well-formed.ts";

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
  /** Whether no plan was finished, so that the trace is a plain sweep in High, at many times the energy. */
  isSweep: boolean;
}

/**
 * Plans a low-energy trace from the source to the target, under the rules of the 2018 contest's full round.
 * Throws an `InputError` if a model is not well-formed, or if the two differ in resolution.
 */
export async function solveModel(problem: Problem, options: SearchOptions = {}): Promise<Solution> {
  const budget = Budget.start(options, WORK_PER_SECOND);
  const [source, target] = checkedModels(problem);
  const trace = await planTrace(source, target, budget, options.onProgress);
  const { energy, steps, fault } = simulate({ nbt: trace.nbt, source, target });
  if (fault) throw new Error(`the planned trace is invalid: ${describeFault(fault)}`);
  return { ...problem, ...trace, energy, steps };
}

async function planTrace(
  source: Grid,
  target: Grid,
  budget: Budget,
  onProgress: SearchOptions["onProgress"],
): Promise<Pick<Solution, "nbt" | "stopped" | "isSweep">> {
  if (Buffer.compare(source.cells, target.cells) === 0)
    return { nbt: encodeNbt([HALT]), stopped: "optimal", isSweep: false };
  const legs = legsBetween(source, target);
  const findings = await searchInThreads(legs, budget, onProgress);
  const nbt = assembleTrace(legs, findings, budget.seed);
  if (!nbt)
    return { nbt: lastResort(source, target, legs, findings), stopped: budget.stopped, isSweep: true };
  const stopped = findings.every(({ converged }) => converged) ? "converged" : budget.stopped;
  return { nbt, stopped, isSweep: false };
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
