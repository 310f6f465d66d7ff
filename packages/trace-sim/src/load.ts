import { refusePacked } from "@karakuri/cli";
import { InputError, pastLimit } from "@karakuri/core";
import type { Trace, TraceStream } from "@karakuri/nanobot";
import { mdlSize } from "@karakuri/voxel";

/** Over six times the contest's longest default trace. A replay's events take up to 9 bytes for each. */
const MAX_TRACE_BYTES = 100_000_000;

/** Gathers a trace's bytes. Models that were given as options replace those that it carries. */
export async function loadTrace(
  stream: TraceStream,
  given: Pick<Trace, "source" | "target">,
): Promise<Trace> {
  const source = given.source ?? stream.source;
  const target = given.target ?? stream.target;
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of stream.chunks) {
    size += chunk.length;
    if (size > MAX_TRACE_BYTES) throw pastLimit(MAX_TRACE_BYTES, "bytes of trace");
    chunks.push(chunk);
  }
  if (size === 0) throw new InputError("there is no command; expected a trace");
  const nbt = Buffer.concat(chunks);
  refuseOtherFile(nbt);
  if (!source && !target) {
    throw new InputError(
      "the trace has no model to give the cube's size; give --target MODEL or --source MODEL",
    );
  }
  return { name: stream.name, nbt, source, target };
}

/** Bytes that are no command are a fault of the trace, but a file of another kind is a slip, and gets no verdict. */
function refuseOtherFile(bytes: Uint8Array): void {
  refusePacked(bytes);
  // A model begins with its Void margin.
  if (bytes.length === mdlSize(bytes[0]) && bytes[1] === 0 && bytes[2] === 0)
    throw new InputError("is a .mdl model; expected a trace (a model goes in --target or --source)");
}
