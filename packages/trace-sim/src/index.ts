import { deflateSync } from "node:zlib";
import type { ModelRecord } from "@karakuri/core/records/model";
import type { ReplayRecord } from "@karakuri/core/records/replay";
import type { SimulationRecord } from "@karakuri/core/records/simulation";
import { ReplayRecorder, simulate, type Trace } from "@karakuri/nanobot";
import { emptyGrid, type Model, modelToRecord } from "@karakuri/voxel";

export { InputError } from "@karakuri/core";

export { decodeMdl, modelFromRecord } from "@karakuri/voxel";
export type { ReplayRecord, SimulationRecord, Trace };

export interface Rules {
  /** The lightning round's rules: 20 bots, and no Void, GFill or GVoid. */
  lightning?: boolean;
}

/**
 * Runs a trace under the exact rules. A broken rule is a result, with `valid` false and a `fault`.
 * Throws an `InputError` only if the trace has no model, or two that differ in size.
 */
export function simulateTrace(trace: Trace, { lightning }: Rules = {}): SimulationRecord {
  return { type: "simulation", name: trace.name, ...simulate(trace, { lightning }) };
}

/** Like `simulateTrace`, but keeps the models and what happens in each step, for `record-plot`. */
export function replayTrace(trace: Trace, { lightning }: Rules = {}): ReplayRecord {
  const recorder = new ReplayRecorder();
  const outcome = simulate(trace, { lightning, onStep: recorder.onStep });
  const recordOf = (model: Model | undefined): ModelRecord =>
    modelToRecord(model ?? emptyGrid(outcome.resolution));
  return {
    type: "replay",
    name: trace.name,
    version: 1,
    ...outcome,
    source: recordOf(trace.source),
    target: recordOf(trace.target),
    events: deflateSync(recorder.events.copy()).toString("base64"),
  };
}
