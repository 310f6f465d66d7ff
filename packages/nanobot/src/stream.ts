import { InputError } from "@karakuri/core";
import { HALT, sizeOf } from "./command.ts";
import { decodeNbt } from "./nbt.ts";
import type { TraceStream } from "./read.ts";

/** Small enough that a batch's text stays in the young heap. */
const BATCH_BYTES = 1 << 13;

/** Decodes a trace into batches of commands, in constant memory. */
export async function* decodeChunks(chunks: TraceStream["chunks"]): AsyncGenerator<Int32Array> {
  let rest: Uint8Array = new Uint8Array(0);
  let start = 0;
  for await (const chunk of chunks) {
    rest = rest.length === 0 ? chunk : Buffer.concat([rest, chunk]);
    for (let length = wholeLength(rest); length > 0; length = wholeLength(rest)) {
      yield decodeNbt(rest.subarray(0, length), start);
      rest = rest.subarray(length);
      start += length;
    }
  }
  if (rest.length > 0) yield decodeNbt(rest, start);
}

/** How many bytes of the next batch belong to commands that are all there. */
function wholeLength(nbt: Uint8Array): number {
  const limit = Math.min(nbt.length, BATCH_BYTES);
  let length = 0;
  while (length < limit && length + sizeOf(nbt[length]) <= nbt.length) length += sizeOf(nbt[length]);
  return length;
}

/** Passes batches on, and refuses two traces run together, as by `cat`. */
export async function* refuseSecondTrace(batches: AsyncIterable<Int32Array>): AsyncGenerator<Int32Array> {
  let halts = 0;
  let count = 0;
  for await (const batch of batches) {
    for (let i = batch.indexOf(HALT); i >= 0; i = batch.indexOf(HALT, i + 1)) {
      if (++halts === 1) continue;
      throw new InputError(
        `command ${count + i + 1} is a second Halt; expected one trace (--partial takes any commands)`,
      );
    }
    count += batch.length;
    yield batch;
  }
}

/** Reads the first batch at once, so that a file that is no trace at all fails before any output is begun. */
export async function readAhead(batches: AsyncGenerator<Int32Array>): Promise<AsyncIterable<Int32Array>> {
  const first = await batches.next();
  return (async function* (): AsyncGenerator<Int32Array> {
    if (!first.done) yield first.value;
    yield* batches;
  })();
}
