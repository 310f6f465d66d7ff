import { holds } from "../../bytes/byte-reader.ts";
import { inOrder } from "../decoded.ts";
import { BLOCK_HEADER_BYTES, blockName, parseStreamInfo, statedSpeakers } from "../flac/flac-blocks.ts";
import { decodeFrames, type Frame, rescaler } from "../flac/flac-decoder.ts";
import type { OggCodec } from "./ogg-codec.ts";
import { type OggPage, PacketJoiner } from "./ogg-pages.ts";

/** The mark, a version and a count of header packets stand before the head of the stream (RFC 9639, section 10.1). */
const MAPPING_BYTES = 9;
/** No metadata block begins with it. */
const FRAME_START = 0xff;

/** `next` is what follows the first page: the comments, which may state the speakers. */
export function flacCodec(head: Buffer, next: Buffer | undefined): OggCodec | undefined {
  const info = holds(head, "\x7fFLAC") && parseStreamInfo(head.subarray(MAPPING_BYTES), "ogg");
  if (!info) return undefined;
  return {
    encoding: { format: "ogg", codec: "flac", bits: info.bits },
    channels: info.channels,
    sampleRate: info.sampleRate,
    speakers: (next && statedSpeakers(next)) ?? info.speakers,
    order: inOrder(info.channels),
    correct: rescaler(info.bits),
    tagIn: (packet) =>
      packet[0] === FRAME_START
        ? undefined
        : { id: blockName(packet[0]), body: packet.subarray(BLOCK_HEADER_BYTES) },
    decode: (pages) => decodeFrames(framesIn(pages)),
  };
}

async function* framesIn(pages: AsyncIterable<OggPage>): AsyncGenerator<Frame> {
  const joiner = new PacketJoiner(2);
  for await (const page of pages) {
    for (const bytes of joiner.packetsEndingIn(page)) {
      if (bytes[0] === FRAME_START) yield { bytes, offset: page.offset };
    }
  }
}
