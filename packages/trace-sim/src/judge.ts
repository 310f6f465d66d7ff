import { deflateSync } from "node:zlib";
import type { ModelRecord } from "@karakuri/core/records/model";
import type { ReplayRecord } from "@karakuri/core/records/replay";
import type { SimulationRecord } from "@karakuri/core/records/simulation";
import { ReplayRecorder, simulateInSteps, type Trace } from "@karakuri/nanobot";
import type { Steps } from "@karakuri/runtime";
import { emptyGrid, type Model, modelToRecord } from "@karakuri/voxel";

export interface Rules {
  /** The lightning round's rules: 20 bots, and no Void, GFill or GVoid. */
  lightning?: boolean;
}

export function* simulation(trace: Trace, { lightning }: Rules): Steps<SimulationRecord> {
  return { type: "simulation", name: trace.name, ...(yield* simulateInSteps(trace, { lightning })) };
}

export function* replay(trace: Trace, { lightning }: Rules): Steps<ReplayRecord> {
  const recorder = new ReplayRecorder();
  const outcome = yield* simulateInSteps(trace, { lightning, onStep: recorder.onStep });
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
