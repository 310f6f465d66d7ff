import { InputError } from "@karakuri/core";
import type { TraceRecord } from "@karakuri/core/records/trace";
import { type Model, modelFromRecord, modelToRecord } from "@karakuri/voxel";

/** A trace in memory. A model that is left out is empty. */
export interface Trace {
  name?: string;
  /** The bytes of a `.nbt` file. */
  nbt: Uint8Array;
  source?: Model;
  target?: Model;
}

export function traceToRecord(
  { name, nbt, source, target }: Trace,
  { energy, steps }: Pick<TraceRecord, "energy" | "steps"> = {},
): TraceRecord {
  return {
    type: "trace",
    name,
    energy,
    steps,
    source: source && modelToRecord(source),
    target: target && modelToRecord(target),
    nbt: Buffer.from(nbt).toString("base64"),
  };
}

export function traceFromRecord({ name, nbt, source, target }: TraceRecord): Trace {
  const bytes = Buffer.from(nbt, "base64");
  // Buffer skips what is not base64, which would drop commands without a word.
  if (bytes.toString("base64") !== nbt) throw new InputError("trace record: nbt is damaged; expected base64");
  return {
    name,
    nbt: new Uint8Array(bytes),
    source: source && modelFromRecord(source),
    target: target && modelFromRecord(target),
  };
}
