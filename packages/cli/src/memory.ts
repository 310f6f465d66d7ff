// These set V8's flags, which are the whole process's, so they are for commands and never for a library.
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

const SWEEP_BYTES = 4 << 20;

let collect: ((options?: { type: "minor" }) => void) | undefined;

/** Frees garbage now: all of it, or only the newest, which is far quicker. */
export function collectGarbage(extent: "all" | "newest"): void {
  if (!collect) {
    setFlagsFromString("--expose-gc");
    collect = runInNewContext("gc");
  }
  if (extent === "all") collect?.();
  else collect?.({ type: "minor" });
}

/** For a tool with a tight memory target: V8 would let its nursery grow by tens of megabytes of garbage. */
export function keepNurserySmall(): void {
  setFlagsFromString("--semi-space-growth-factor=1");
}

/**
 * Frees spent chunks as a stream goes by. V8 would wait for its nursery to fill, and a reader that makes
 * little other garbage would then hold 40 MB of them.
 */
export async function* sweeping(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  keepNurserySmall();
  let unswept = 0;
  for await (const chunk of chunks) {
    yield chunk;
    unswept += chunk.length;
    if (unswept < SWEEP_BYTES) continue;
    collectGarbage("newest");
    unswept = 0;
  }
}
