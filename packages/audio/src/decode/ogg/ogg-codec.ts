import { holds } from "../../bytes/byte-reader.ts";
import { type Encoding, USUAL_SPEAKERS } from "../../pcm.ts";
import { type Decoded, inOrder } from "../decoded.ts";
import type { TagBlock } from "../log.ts";
import type { OggPage } from "./ogg-pages.ts";

/** A stream in an Ogg file, as its first page describes it. */
export interface OggCodec {
  encoding: Encoding;
  channels: number;
  sampleRate: number;
  speakers: number;
  /** The decoder's channel at each place of WAV's order. */
  order: number[];
  /** What must be done to each of the decoder's samples. */
  correct?(sample: number): number;
  /** The tag that a header packet holds, if any. */
  tagIn(packet: Buffer): TagBlock | undefined;
  /** Takes all of the stream's pages, the first included. */
  decode(pages: AsyncIterable<OggPage>): AsyncIterable<Decoded>;
}

/** By the number of channels. Vorbis has the centre second. */
const WAV_ORDER: Record<number, number[] | undefined> = {
  3: [0, 2, 1],
  5: [0, 2, 1, 3, 4],
  6: [0, 2, 1, 5, 3, 4],
  7: [0, 2, 1, 6, 5, 3, 4],
  8: [0, 2, 1, 7, 5, 6, 3, 4],
};

export function vorbisSpeakers(channels: number): Pick<OggCodec, "speakers" | "order"> {
  return { speakers: USUAL_SPEAKERS[channels] ?? 0, order: WAV_ORDER[channels] ?? inOrder(channels) };
}

export function commentsAfter(mark: string, packet: Buffer): TagBlock | undefined {
  return holds(packet, mark) ? { id: "VORBIS_COMMENT", body: packet.subarray(mark.length) } : undefined;
}
