import type { Writable } from "node:stream";
import { InputError, pastLimit } from "@karakuri/core";

const LINE_FEED = 0x0a;

/**
 * The UTF-8 lines of a stream, as they arrive. A line that is too long or does not decode is yielded as an
 * error, and the next is read as usual: one bad request must not end a dialogue that others share.
 */
export async function* readLines(
  chunks: AsyncIterable<Uint8Array>,
  maxBytes: number,
): AsyncGenerator<string | InputError> {
  let pieces: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    for (let start = 0; start < chunk.length; ) {
      const lineFeed = chunk.indexOf(LINE_FEED, start);
      const end = lineFeed < 0 ? chunk.length : lineFeed;
      const didFit = size <= maxBytes;
      size += end - start;
      if (size <= maxBytes) pieces.push(chunk.subarray(start, end));
      else if (didFit) yield pastLimit(maxBytes, "bytes in a request");
      start = end + 1;
      if (lineFeed < 0) break;
      if (size <= maxBytes) yield decode(pieces);
      [pieces, size] = [[], 0];
    }
  }
  if (size > 0 && size <= maxBytes) yield decode(pieces);
}

const UTF8 = new TextDecoder("utf-8", { fatal: true });

function decode(pieces: Uint8Array[]): string | InputError {
  try {
    return UTF8.decode(Buffer.concat(pieces));
  } catch {
    return new InputError("the request is not UTF-8 text");
  }
}

/** Settles once the system has taken the data, so a peer that does not read cannot fill our memory. */
export function send(stream: Writable, data: string | Uint8Array): Promise<void> {
  return new Promise((resolve, reject) => stream.write(data, (error) => (error ? reject(error) : resolve())));
}
