import { InputError } from "@karakuri/core";
import type { ByteReader } from "../../bytes/byte-reader.ts";
import type { DecodeLog } from "../log.ts";
import { passId3, startsTag } from "../outer-tags.ts";
import { refuseSecondStream } from "../signatures.ts";
import { passTrailer } from "../trailer.ts";

export const IFF_HEADER_BYTES = 8;
/** Enough for the longest chunk that describes audio: a list of speakers. */
const MAX_HEADER_BYTES = 4096;
/** Some writers fill up a last block of the disk with zeros. */
const MAX_PADDING_BYTES = 65536;

/** How a container frames its chunks. Each begins with four characters that name it. */
export interface ChunkSyntax {
  headerBytes: number;
  alignment: number;
  /** The length of the body. */
  sizeOf(header: Buffer): number;
}

/** A chunk that describes the audio. */
export interface Header {
  body: Buffer;
  offset: number;
}

type Headers = Map<string, Header>;

/** The chunks of RIFF and AIFF. */
export function iffSyntax(bigEndian: boolean): ChunkSyntax {
  const sizeOf = (header: Buffer): number => (bigEndian ? header.readUInt32BE(4) : header.readUInt32LE(4));
  return { headerBytes: IFF_HEADER_BYTES, alignment: 2, sizeOf };
}

/** Walks a file made of chunks, of which one holds the samples. */
export class Chunks {
  private readonly reader: ByteReader;
  private readonly syntax: ChunkSyntax;
  private readonly log: DecodeLog;

  constructor(reader: ByteReader, syntax: ChunkSyntax, log: DecodeLog) {
    this.reader = reader;
    this.syntax = syntax;
    this.log = log;
  }

  /** Reads on to the body of the audio's chunk. Returns its size, and those of `headerIds` that came before it. */
  async findAudio(audioId: string, headerIds: string[]): Promise<{ size: number; headers: Headers }> {
    const { reader, syntax } = this;
    const headers: Headers = new Map();
    for (;;) {
      const header = await reader.read(syntax.headerBytes);
      const { offset } = reader;
      if (header.length < syntax.headerBytes) {
        throw new InputError(`the file ends before its audio; expected its ${audioId} chunk`, { offset });
      }
      const id = header.toString("latin1", 0, 4);
      const size = syntax.sizeOf(header);
      if (id === audioId) return { size, headers };
      if (headerIds.includes(id) && !headers.has(id)) {
        headers.set(id, { body: await reader.peek(Math.min(size, MAX_HEADER_BYTES)), offset });
      }
      await this.pass(id, size);
    }
  }

  required(headers: Headers, id: string, minBytes = 0): Header {
    const name = id.trim();
    const header = headers.get(id);
    if (!header) {
      const { offset } = this.reader;
      throw new InputError(`the audio comes before any ${name} chunk; expected ${name} first`, { offset });
    }
    const { body, offset } = header;
    if (body.length >= minBytes) return header;
    throw new InputError(`the ${name} chunk has ${body.length} bytes; expected at least ${minBytes}`, {
      offset,
    });
  }

  /** Gives the next `size` bytes, and then passes what follows them. `chunkSize` is that of their whole chunk. */
  async *audio(size: number, chunkSize = size): AsyncGenerator<Uint8Array> {
    const { reader, log } = this;
    const start = reader.offset;
    yield* reader.pieces(size, true);
    const found = reader.offset - start;
    if (found < size)
      return log.truncated(`the audio ends after ${found} of its ${size} bytes; using what is there`);
    // The pad byte may be missing.
    await refuseSecondStream(reader);
    await reader.skip(this.padding(chunkSize));
    const stray = await this.passRest();
    if (stray >= this.syntax.headerBytes) {
      log.truncated(
        `${stray} bytes after the audio are no chunk and were left out (is the size in the header stale?)`,
      );
    }
  }

  /** Passes the chunks and tags after the audio. Returns the count of bytes that are neither, nor padding. */
  private async passRest(): Promise<number> {
    const { reader, syntax, log } = this;
    for (;;) {
      await passId3(reader, log);
      await refuseSecondStream(reader);
      const start = reader.offset;
      const header = await reader.peek(syntax.headerBytes);
      const id = header.toString("latin1", 0, 4);
      const isTag = startsTag(header);
      if (isTag || header.length < syntax.headerBytes || !/^[ -~]{4}/.test(id)) {
        const isPadding = (await reader.peek(MAX_PADDING_BYTES)).every((byte) => byte === 0);
        await passTrailer(reader, log);
        return isTag || (isPadding && reader.offset - start <= MAX_PADDING_BYTES) ? 0 : reader.offset - start;
      }
      await reader.skip(syntax.headerBytes);
      if (!(await this.pass(id, syntax.sizeOf(header)))) return reader.offset - start;
    }
  }

  private async pass(id: string, size: number): Promise<boolean> {
    const isWhole = await this.log.passBlock(this.reader, id, size);
    await this.reader.skip(this.padding(size));
    return isWhole;
  }

  private padding(size: number): number {
    const { alignment } = this.syntax;
    return (alignment - (size % alignment)) % alignment;
  }
}
