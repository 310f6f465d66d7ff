import { fileChunks } from "@karakuri/audio";
import { keepNurserySmall, type Run, sweeping } from "@karakuri/cli";
import type { Input } from "@karakuri/core";

/** The input's bytes, in little memory. With a `run`, its progress bar follows them. */
export async function* bytesOf(input: Input, run: Run | undefined): AsyncGenerator<Uint8Array> {
  const show = (bytes: number): void =>
    run?.progress(bytes / (input.size || Infinity), `${Math.round(bytes / 1e6)} MB`);
  keepNurserySmall();
  if (input.path) return yield* fileChunks(input.path, show);
  let bytes = 0;
  for await (const piece of sweeping(input.chunks())) {
    bytes += piece.length;
    show(bytes);
    yield piece;
  }
}
