import { type Input, InputError, type Line, pastLimit, type RawRecord, withLineFeeds } from "@karakuri/core";
import { now } from "@karakuri/runtime";
import { systemMessage } from "../errors.ts";
import { MAX_RECORD_CHARACTERS, parseRecords } from "./records.ts";
import { createDecoder, decodeText, splitLines } from "./text.ts";

const MAX_BYTES = 2 ** 31;
const MAX_TEXT_CHARACTERS = 500_000_000;
const MAX_LINE_CHARACTERS = 1_000_000;
const MAX_PEEK_BYTES = 1 << 20;
const BYTE_ORDER_MARK_BYTES = 3;
const LOWEST_MARK_BYTE = 0xef;

interface InputSettings {
  name: string | undefined;
  path?: string;
  size?: number;
  /** Gives the encoding late, since options that name files are resolved beside `--encoding`. */
  encoding: () => string;
}

/** An `Input` over any stream of bytes, which is left unopened until the first read. */
export class StreamInput implements Input {
  readonly name: string | undefined;
  readonly path: string | undefined;
  readonly size: number | undefined;
  /** When the latest bytes arrived. A search's time limit runs from here. */
  lastByteAt = 0;
  private readonly encoding: () => string;
  private readonly source: AsyncIterator<Uint8Array>;
  /** Bytes that were peeked at and not yet consumed. */
  private head: Uint8Array = new Uint8Array(0);

  constructor(source: AsyncIterable<Uint8Array>, settings: InputSettings) {
    this.source = source[Symbol.asyncIterator]();
    this.name = settings.name;
    this.path = settings.path;
    this.size = settings.size;
    this.encoding = settings.encoding;
  }

  /** What errors call it. */
  get label(): string {
    return this.name ?? "stdin";
  }

  async peek(count: number): Promise<Uint8Array> {
    while (this.head.length < count && (await this.extendHead()));
    return this.head.subarray(0, count);
  }

  async peekText(count = 1): Promise<string> {
    for (;;) {
      const decoder = await this.decoder(false);
      const text = decoder.decode(this.head, { stream: true }).trimStart();
      if (text.length >= count || this.head.length >= MAX_PEEK_BYTES || !(await this.extendHead())) {
        return withLineFeeds(text);
      }
    }
  }

  async *chunks(): AsyncGenerator<Uint8Array> {
    const { head } = this;
    this.head = new Uint8Array(0);
    if (head.length > 0) yield head;
    for (let chunk = await this.next(); chunk; chunk = await this.next()) yield chunk;
  }

  async bytes(maxBytes = MAX_BYTES): Promise<Uint8Array> {
    if ((this.size ?? 0) > maxBytes) throw pastLimit(maxBytes, "bytes");
    const chunks = await collect(this.chunks(), maxBytes, "bytes");
    // Unpooled, so that the bytes start at offset 0 and wider typed arrays can view them.
    const bytes = new Uint8Array(chunks.reduce((sum, chunk) => sum + chunk.length, 0));
    let offset = 0;
    for (const chunk of chunks) {
      bytes.set(chunk, offset);
      offset += chunk.length;
    }
    return bytes;
  }

  async text(maxCharacters = MAX_TEXT_CHARACTERS): Promise<string> {
    return (await collect(this.textPieces(), maxCharacters, "characters")).join("");
  }

  async *lines(maxCharacters?: number): AsyncGenerator<Line> {
    for await (const batch of this.lineBatches(maxCharacters)) for (const line of batch) yield line;
  }

  lineBatches(maxCharacters = MAX_LINE_CHARACTERS, encoding?: string): AsyncGenerator<Line[]> {
    return splitLines(this.textPieces(encoding), maxCharacters);
  }

  records(): AsyncGenerator<RawRecord | InputError> {
    return parseRecords(this.lineBatches(MAX_RECORD_CHARACTERS));
  }

  async read<T>(reader: (input: Input) => T | Promise<T>): Promise<T> {
    try {
      return await reader(this);
    } catch (error) {
      if (error instanceof InputError) error.place.source ??= this.label;
      throw error;
    }
  }

  async close(): Promise<void> {
    await this.source.return?.();
  }

  private async *textPieces(encoding?: string): AsyncGenerator<string> {
    const decoder = await this.decoder(true, encoding);
    yield* decodeText(this.chunks(), decoder);
  }

  private async decoder(fatal: boolean, encoding = this.encoding()): Promise<TextDecoder> {
    // Waiting for three bytes whatever the first would stall a dialogue whose first line is shorter.
    const [first] = await this.peek(1);
    const head = await this.peek(first >= LOWEST_MARK_BYTE ? BYTE_ORDER_MARK_BYTES : 1);
    return createDecoder(head, encoding, fatal);
  }

  private async extendHead(): Promise<boolean> {
    const chunk = await this.next();
    if (chunk) this.head = this.head.length === 0 ? chunk : Buffer.concat([this.head, chunk]);
    return chunk !== undefined;
  }

  private async next(): Promise<Uint8Array | undefined> {
    try {
      const { done, value } = await this.source.next();
      if (done) return undefined;
      this.lastByteAt = now();
      return value;
    } catch (error) {
      const message = systemMessage(error);
      throw message ? new InputError(message, { source: this.label }) : error;
    }
  }
}

async function collect<Piece extends { length: number }>(
  pieces: AsyncIterable<Piece>,
  limit: number,
  unit: string,
): Promise<Piece[]> {
  const collected: Piece[] = [];
  let length = 0;
  for await (const piece of pieces) {
    length += piece.length;
    if (length > limit) throw pastLimit(limit, unit);
    collected.push(piece);
  }
  return collected;
}

/** An input in memory, for tests of readers. */
export function inputOf(content: string | Uint8Array, name?: string): Input {
  async function* source(): AsyncGenerator<Uint8Array> {
    if (content.length > 0) yield typeof content === "string" ? Buffer.from(content) : content;
  }
  return new StreamInput(source(), { name, encoding: () => "utf-8" });
}
