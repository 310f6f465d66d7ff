import type { ByteReader } from "../bytes/byte-reader.ts";

/** All the tags of one file, pictures included. */
export const MAX_TAG_BYTES = 32 << 20;

export type Warn = (message: string) => void;

/** A part of a file that is not audio. */
export interface TagBlock {
  /** A chunk's four characters, the name of a FLAC block, or `ID3v2`, `ID3v1` or `APEv2` for such a tag whole. */
  id: string;
  /** Undefined if it was not read. */
  body?: Buffer;
}

/** What a decoder finds besides samples. It is complete when they are. */
export class DecodeLog {
  readonly warn: Warn;
  readonly keepsTags: boolean;
  readonly tags: TagBlock[] = [];
  /** Whether some of the recording is missing from what was decoded. */
  isTruncated = false;
  private tagBytes = 0;

  constructor(warn: Warn = (): void => {}, keepsTags = false) {
    this.warn = warn;
    this.keepsTags = keepsTags;
  }

  truncated(message: string): void {
    this.isTruncated = true;
    this.warn(message);
  }

  /** Moves past a block, and keeps it if tags are wanted. Returns false if the input ends first. */
  async passBlock(reader: ByteReader, id: string, size: number): Promise<boolean> {
    if (!this.keepsTags || this.tagBytes + size > MAX_TAG_BYTES) {
      this.keep({ id });
      return await reader.skip(size);
    }
    const pieces: Buffer[] = [];
    for await (const piece of reader.pieces(size)) pieces.push(piece);
    const body = Buffer.concat(pieces);
    if (body.length === size) this.keep({ id, body });
    return body.length === size;
  }

  /** For a reader that gave up. An ID3 tag stays, since it stands outside the format. */
  forgetTags(): void {
    this.tags.splice(0, Infinity, ...this.tags.filter(({ id }) => id === "ID3v2"));
  }

  keep(block: TagBlock): void {
    if (!this.keepsTags) return;
    this.tags.push(block);
    this.tagBytes += block.body?.length ?? 0;
  }
}
