import { statSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import type { Run } from "@karakuri/cli";
import type { Input } from "@karakuri/core";

const SWEEP_BYTES = 4 << 20;

type Collect = (options: { type: "minor" }) => void;

/**
 * Frees spent pieces as the stream goes by. V8 would wait for its nursery to fill, and a meter that makes
 * so little other garbage would then hold 40 MB of them. These flags are the process's, so a library may not set them.
 */
export async function* sweeping(pieces: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  setFlagsFromString("--semi-space-growth-factor=1");
  setFlagsFromString("--expose-gc");
  let collect: Collect | undefined;
  let unswept = 0;
  for await (const piece of pieces) {
    yield piece;
    unswept += piece.length;
    if (unswept < SWEEP_BYTES) continue;
    collect ??= runInNewContext("gc") as Collect;
    collect({ type: "minor" });
    unswept = 0;
  }
}

/** The input's bytes, with a progress bar that follows them. */
export async function* withProgress(input: Input, run: Run): AsyncGenerator<Uint8Array> {
  let size: number | undefined;
  let bytes = 0;
  for await (const piece of input.chunks()) {
    size ??= statSync(input.name ?? "", { throwIfNoEntry: false })?.size || Infinity;
    bytes += piece.length;
    run.progress(bytes / size, `${Math.round(bytes / 1e6)} MB`);
    yield piece;
  }
}
