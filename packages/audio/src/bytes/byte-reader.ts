export type ByteSource = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

export function asBuffer(bytes: ArrayBufferView): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

/** Whether `bytes` holds the Latin-1 `text` at an offset. */
export function holds(bytes: Buffer, text: string, offset = 0): boolean {
  return bytes.toString("latin1", offset, offset + text.length) === text;
}

/** More than the header of any ordinary file. */
const MAX_REMEMBERED_BYTES = 16 << 20;

/** Reads a stream by the byte, and holds no more of it than was asked for and one piece. */
export class ByteReader {
  /** Bytes consumed so far. */
  offset = 0;
  private readonly source: AsyncGenerator<Uint8Array>;
  private held: Buffer = Buffer.alloc(0);
  private remembered: Buffer[] | undefined;

  constructor(source: ByteSource) {
    this.source = (async function* (): AsyncGenerator<Uint8Array> {
      yield* source;
    })();
  }

  /** The next `count` bytes, or fewer at the end. */
  async peek(count: number): Promise<Buffer> {
    while (this.held.length < count && (await this.fill(false)));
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

  /** The next `count` bytes, as they arrive. If `areFleeting`, each is good only until the next is asked for. */
  async *pieces(count = Infinity, areFleeting = false): AsyncGenerator<Buffer> {
    const end = this.offset + count;
    while (this.offset < end && (this.held.length > 0 || (await this.fill(areFleeting)))) {
      if (this.held.length > 0) yield this.take(Math.min(this.held.length, end - this.offset));
    }
  }

  /** From the start, keeps what is consumed, so that `rewind` can go back. */
  remember(): void {
    this.remembered = [];
  }

  forget(): void {
    this.remembered = undefined;
  }

  /** Goes back to the start, or returns false if that is too far. */
  rewind(): boolean {
    if (!this.remembered) return false;
    this.held = Buffer.concat([...this.remembered, this.held]);
    this.offset = 0;
    this.forget();
    return true;
  }

  async close(): Promise<void> {
    await this.source.return(undefined);
  }

  /** Holds one more piece, or returns false at the end. A source may heed `isFleeting`, as `fileChunks` does. */
  private async fill(isFleeting: boolean): Promise<boolean> {
    const { done, value } = await this.source.next(isFleeting);
    if (!done) this.held = this.held.length === 0 ? asBuffer(value) : Buffer.concat([this.held, value]);
    return !done;
  }

  private take(count: number): Buffer {
    const taken = this.held.subarray(0, count);
    this.held = this.held.subarray(count);
    this.offset += count;
    if (this.offset > MAX_REMEMBERED_BYTES) this.forget();
    this.remembered?.push(taken);
    return taken;
  }
}

/** Fills `block` from a stream again and again, and yields it each time. The last time it may be shorter. */
export async function* inBlocks(
  chunks: AsyncIterable<Uint8Array>,
  block: Uint8Array,
): AsyncGenerator<Uint8Array> {
  let length = 0;
  for await (const chunk of chunks) {
    for (let at = 0; at < chunk.length; ) {
      const taken = chunk.subarray(at, at + block.length - length);
      block.set(taken, length);
      length += taken.length;
      at += taken.length;
      if (length < block.length) break;
      yield block;
      length = 0;
    }
  }
  if (length > 0) yield block.subarray(0, length);
}
