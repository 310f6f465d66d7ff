import type { ByteReader } from "../../bytes/byte-reader.ts";
import { checkLayout, type PcmStream, USUAL_SPEAKERS, type Warn } from "../../pcm.ts";
import { DECODED_SAMPLE, damaged, inOrder, interleaver } from "../decoded.ts";
import { secondStream, unsupported } from "../signatures.ts";
import { skipTrailingTags } from "../trailer.ts";
import type { OggCodec } from "./ogg-codec.ts";
import { type OggPage, readPage } from "./ogg-pages.ts";
import { opusCodec } from "./opus.ts";
import { vorbisCodec } from "./vorbis.ts";

const MAX_PAGE_BYTES = 65307;

/** For each number of channels, the Vorbis channel at each place of WAV's order. Vorbis has the centre second. */
const WAV_ORDER: Record<number, number[] | undefined> = {
  3: [0, 2, 1],
  5: [0, 2, 1, 3, 4],
  6: [0, 2, 1, 5, 3, 4],
  7: [0, 2, 1, 6, 5, 3, 4],
  8: [0, 2, 1, 7, 5, 6, 3, 4],
};

/** Reads the first Vorbis or Opus stream. Others beside it, such as video, are passed over. */
export async function readOgg(reader: ByteReader, warn: Warn): Promise<PcmStream> {
  for (;;) {
    const page = await readPage(reader);
    if (!page) throw damaged("Ogg", reader.offset);
    if (!page.isFirst) throw unsupported("Ogg with neither Vorbis nor Opus in it");
    const codec = vorbisCodec(page.body) ?? opusCodec(page.body);
    if (!codec) continue;
    checkLayout(codec, { offset: page.offset });
    const { channels, sampleRate } = codec;
    const speakers = (codec.hasSpeakers && USUAL_SPEAKERS[channels]) || 0;
    const chunks = decodeOgg(codec, streamPages(reader, page, warn));
    return { layout: { channels, sampleRate, speakers, sample: DECODED_SAMPLE }, chunks };
  }
}

async function* decodeOgg(codec: OggCodec, pages: AsyncIterable<OggPage>): AsyncGenerator<Uint8Array> {
  const order = (codec.hasSpeakers && WAV_ORDER[codec.channels]) || inOrder(codec.channels);
  const interleave = interleaver(order, (sample) => sample * codec.gain);
  for await (const decoded of codec.decode(pages)) yield interleave(decoded);
}

async function* streamPages(reader: ByteReader, first: OggPage, warn: Warn): AsyncGenerator<OggPage> {
  let last = first;
  yield first;
  for (let page = await readPage(reader); page; page = await readPage(reader)) {
    if (page.isFirst && last !== first) throw secondStream("Ogg", page.offset);
    if (page.serial !== first.serial) continue;
    // A broadcast is joined after its headers at whatever page is on the air, so a gap is no error.
    if (page.sequence !== last.sequence + 1) warn(`Ogg pages are missing before byte ${page.offset}`);
    last = page;
    yield page;
  }
  const offset = reader.offset;
  if (last.isLast) return await skipTrailingTags(reader);
  const rest = await reader.peek(MAX_PAGE_BYTES);
  if (rest.length === MAX_PAGE_BYTES || rest.includes("OggS", 1)) throw damaged("Ogg", offset);
  warn("the audio ends before its last Ogg page; measuring what is there");
}
