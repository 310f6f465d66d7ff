import type { Run } from "@karakuri/cli";
import type { Input } from "@karakuri/core";

/** The input's bytes, with a progress bar that follows them. */
export async function* withProgress(input: Input, run: Run): AsyncGenerator<Uint8Array> {
  let bytes = 0;
  for await (const piece of input.chunks()) {
    bytes += piece.length;
    run.progress(bytes / (input.size || Infinity), `${Math.round(bytes / 1e6)} MB`);
    yield piece;
  }
}
