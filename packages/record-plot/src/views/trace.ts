import { InputError } from "@karakuri/core";
import type { ModelRecord } from "@karakuri/core/records/model";
import type { ReplayRecord } from "@karakuri/core/records/replay";
import { type TraceRecord, traceSchema } from "@karakuri/core/records/trace";
import { ReplayRecorder, simulate, traceFromRecord } from "@karakuri/nanobot";
import { pack } from "../packing.ts";
import type { View } from "../view.ts";
import { defineView } from "../view.ts";
import { replayView } from "./replay.ts";

async function replayOf(record: TraceRecord): Promise<ReplayRecord> {
  if (!record.source && !record.target) {
    throw new InputError(
      "trace record: it has no model; pipe it through trace-sim --target MODEL --format replay",
    );
  }
  const recorder = new ReplayRecorder();
  const outcome = simulate(traceFromRecord(record), { onStep: recorder.onStep });
  const empty: ModelRecord = { type: "model", resolution: outcome.resolution, runs: [] };
  const { name, source = empty, target = empty } = record;
  const events = await pack(new Uint8Array(recorder.events.copy()));
  return { type: "replay", name, version: 1, ...outcome, source, target, events };
}

/** A trace carries its models, so it is run, and shown as its replay. */
export const traceView: View = defineView({
  ...replayView,
  schema: traceSchema,
  prepare: async ([record]: TraceRecord[], assets) => replayView.prepare([await replayOf(record)], assets),
});
