import { ClosedPipe } from "../errors.ts";
import type { Destination } from "./destination.ts";
import { type Chunk, type Content, isChunk } from "./format.ts";

const FLUSH_LENGTH = 1 << 16;

/**
 * Gathers small pieces of text into large writes, yet holds nothing back: what is pending goes out as soon as
 * the tool waits for anything.
 */
export class Writer {
  readonly destination: Destination;
  /** Whether to drop the output, and go on, once its reader has gone. */
  outlivesReader = false;
  private pending = "";
  private isScheduled = false;
  /** The latest write. Once one fails, so does every later one. */
  private written: Promise<void> = Promise.resolve();
  private readonly onFailure: (error: unknown) => void;

  /** @param onFailure Gets the error of a write that nobody was waiting for. */
  constructor(destination: Destination, onFailure: (error: unknown) => void) {
    this.destination = destination;
    this.onFailure = onFailure;
  }

  /** Returns a promise only when the caller has to wait, which saves a turn for each of a million lines. */
  write(content: Content): Promise<void> | undefined {
    if (!isChunk(content)) return this.writeChunks(content);
    if (typeof content !== "string") return this.flush().then(() => this.send(content));
    this.pending += content;
    if (this.pending.length >= FLUSH_LENGTH) return this.flush();
    this.scheduleFlush();
    return undefined;
  }

  flush(): Promise<void> {
    const text = this.pending;
    this.pending = "";
    return text === "" ? this.written : this.send(text);
  }

  private async writeChunks(chunks: Iterable<Chunk> | AsyncIterable<Chunk>): Promise<void> {
    for await (const chunk of chunks) {
      const wait = this.write(chunk);
      if (wait) await wait;
    }
  }

  private send(chunk: Chunk): Promise<void> {
    this.written = this.written
      .then(() => this.destination.write(chunk))
      .catch((error) => {
        if (!(this.outlivesReader && error instanceof ClosedPipe)) throw error;
      });
    return this.written;
  }

  private scheduleFlush(): void {
    if (this.isScheduled) return;
    this.isScheduled = true;
    setImmediate(() => {
      this.isScheduled = false;
      this.flush().catch(this.onFailure);
    });
  }
}
