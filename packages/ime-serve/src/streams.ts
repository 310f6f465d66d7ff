import type { Socket } from "node:net";
import type { Writable } from "node:stream";
import { InputError, pastLimit } from "@karakuri/core";

const LINE_FEED = 0x0a;

/** One that is too long or does not decode is an error: a bad request must not end a dialogue that others share. */
export type Line = string | InputError;

/** Cuts bytes into UTF-8 lines, as they arrive. */
export class LineSplitter {
  private pieces: Uint8Array[] = [];
  private size = 0;

  constructor(private readonly maxBytes: number) {}

  /** The lines that a chunk ends. The caller may then use the chunk's memory again. */
  split(chunk: Uint8Array): Line[] {
    const lines: Line[] = [];
    for (let start = 0; start < chunk.length; ) {
      const lineFeed = chunk.indexOf(LINE_FEED, start);
      const piece = lineFeed < 0 ? Buffer.from(chunk.subarray(start)) : chunk.subarray(start, lineFeed);
      const didFit = this.size <= this.maxBytes;
      this.size += piece.length;
      if (this.size <= this.maxBytes) this.pieces.push(piece);
      else if (didFit) lines.push(pastLimit(this.maxBytes, "bytes in a request"));
      if (lineFeed >= 0) lines.push(...this.finish());
      start += piece.length + 1;
    }
    return lines;
  }

  /** Ends the line that has begun, if any. */
  finish(): Line[] {
    const lines = this.pieces.length > 0 && this.size <= this.maxBytes ? [decode(this.pieces)] : [];
    this.pieces = [];
    this.size = 0;
    return lines;
  }
}

export async function* readLines(chunks: AsyncIterable<Uint8Array>, maxBytes: number): AsyncGenerator<Line> {
  const splitter = new LineSplitter(maxBytes);
  for await (const chunk of chunks) for (const line of splitter.split(chunk)) yield line;
  yield* splitter.finish();
}

/**
 * Writes a reply to each line of a half-open socket, then closes it. A peer that asks in bulk lets others take
 * turns, and one that does not read is not read either. It runs at every key, so it spends no promises.
 */
export function answerLines(socket: Socket, maxBytes: number, answer: (line: Line) => string): void {
  const splitter = new LineSplitter(maxBytes);
  let waiting: Line[] = [];
  const answerNext = (): void => {
    if (socket.destroyed) return;
    const line = waiting.shift();
    if (line !== undefined) socket.write(`${answer(line)}\n`);
    if (socket.writableNeedDrain) socket.pause().once("drain", () => setImmediate(answerNext));
    else if (waiting.length > 0) {
      socket.pause();
      setImmediate(answerNext);
    } else if (socket.readableEnded) socket.destroySoon();
    else socket.resume();
  };
  const receive = (lines: Line[]): void => {
    waiting = waiting.concat(lines);
    if (!socket.isPaused()) answerNext();
  };
  socket.on("data", (chunk: Buffer) => receive(splitter.split(chunk)));
  socket.on("end", () => receive(splitter.finish()));
}

const UTF8 = new TextDecoder("utf-8", { fatal: true });

function decode(pieces: Uint8Array[]): Line {
  try {
    return UTF8.decode(pieces.length === 1 ? pieces[0] : Buffer.concat(pieces));
  } catch {
    return new InputError("the request is not UTF-8 text");
  }
}

/** Settles once the system has taken the data, so a peer that does not read cannot fill our memory. */
export function send(stream: Writable, data: string | Uint8Array): Promise<void> {
  return new Promise((resolve, reject) => stream.write(data, (error) => (error ? reject(error) : resolve())));
}
