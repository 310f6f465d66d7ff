import { holds } from "../../bytes/byte-reader.ts";
import { type Decoded, decoding } from "../decoded.ts";
import { importDecoder } from "../import-decoder.ts";
import { commentsAfter, type OggCodec, vorbisSpeakers } from "./ogg-codec.ts";
import type { OggPage } from "./ogg-pages.ts";

const HEAD_BYTES = 30;

export function vorbisCodec(head: Buffer): OggCodec | undefined {
  if (head.length < HEAD_BYTES || !holds(head, "\x01vorbis")) return undefined;
  const nominalBitrate = head.readInt32LE(20);
  return {
    encoding: {
      format: "ogg",
      codec: "vorbis",
      bitrate: nominalBitrate > 0 ? nominalBitrate / 1000 : undefined,
    },
    channels: head[11],
    sampleRate: head.readUInt32LE(12),
    ...vorbisSpeakers(head[11]),
    tagIn: (packet) => commentsAfter("\x03vorbis", packet),
    decode,
  };
}

async function* decode(pages: AsyncIterable<OggPage>): AsyncGenerator<Decoded> {
  const { OggVorbisDecoder } = await importDecoder(() => import("@wasm-audio-decoders/ogg-vorbis"));
  const decoder = new OggVorbisDecoder();
  await decoder.ready;
  try {
    let offset = 0;
    for await (const page of pages) {
      offset = page.offset;
      yield await decoding("Vorbis", offset, () => decoder.decode(page.bytes));
    }
    yield await decoding("Vorbis", offset, () => decoder.flush());
  } finally {
    decoder.free();
  }
}
