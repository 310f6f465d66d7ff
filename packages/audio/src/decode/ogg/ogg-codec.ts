import type { Decoded } from "../decoded.ts";
import type { OggPage } from "./ogg-pages.ts";

/** A stream in an Ogg file, as its first page describes it. */
export interface OggCodec {
  channels: number;
  sampleRate: number;
  /** Whether the channels are speakers in Vorbis's order. */
  hasSpeakers: boolean;
  gain: number;
  /** Takes all of the stream's pages, the first included. */
  decode(pages: AsyncIterable<OggPage>): AsyncIterable<Decoded>;
}
