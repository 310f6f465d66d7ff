export type ByteSource = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

export function asBuffer(bytes: ArrayBufferView): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

/** Whether `bytes` holds the Latin-1 `text` at an offset. */
export function holds(bytes: Buffer, text: string, offset = 0): boolean {
  return bytes.toString("latin1", offset, offset + text.length) === text;
}

/** Reads a stream by the byte, and holds no more of it than was asked for and one piece. */
export class ByteReader {
  /** Bytes consumed so far. */
  offset = 0;
  private readonly source: AsyncGenerator<Uint8Array>;
  private held: Buffer = Buffer.alloc(0);

  constructor(source: ByteSource) {
    this.source = (async function* (): AsyncGenerator<Uint8Array> {
      yield* source;
    })();
  }

  /** The next `count` bytes, or fewer at the end. */
  async peek(count: number): Promise<Buffer> {
    while (this.held.length < count) {
      const { done, value } = await this.source.next();
      if (done) break;
      this.held = this.held.length === 0 ? asBuffer(value) : Buffer.concat([this.held, value]);
    }
    return this.held.subarray(0, count);
  }

  async read(count: number): Promise<Buffer> {
    return this.take((await this.peek(count)).length);
  }

  /** Returns false if the stream ends first. */
  async skip(count: number): Promise<boolean> {
    let skipped = 0;
    for await (const piece of this.pieces(count)) skipped += piece.length;
    return skipped === count;
  }

  /** The next `count` bytes, as they arrive. */
  async *pieces(count = Infinity): AsyncGenerator<Buffer> {
    const end = this.offset + count;
    while (this.offset < end && (await this.peek(1)).length > 0) {
      yield this.take(Math.min(this.held.length, end - this.offset));
    }
  }

  async close(): Promise<void> {
    await this.source.return(undefined);
  }

  private take(count: number): Buffer {
    const taken = this.held.subarray(0, count);
    this.held = this.held.subarray(count);
    this.offset += count;
    return taken;
  }
}
