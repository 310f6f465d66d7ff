import type { SimulationRecord } from "@karakuri/core/records/simulation";
import type { Trace } from "@karakuri/nanobot";
import { finish } from "@karakuri/runtime";
import { type Rules, simulation } from "./judge.ts";

export { InputError } from "@karakuri/core";

export { decodeMdl, modelFromRecord } from "@karakuri/voxel";
export type { Rules, SimulationRecord, Trace };

/**
 * Runs a trace under the exact rules. A broken rule is a result, with `valid` false and a `fault`.
 * Throws an `InputError` only if the trace has no model, or two that differ in size.
 */
export function simulateTrace(trace: Trace, rules: Rules = {}): SimulationRecord {
  return finish(simulation(trace, rules));
}
