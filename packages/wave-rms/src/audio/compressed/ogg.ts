import { type ByteReader, holds } from "../byte-reader.ts";
import { checkLayout, type PcmStream, USUAL_SPEAKERS, type Warn } from "../pcm.ts";
import { type Marker, refuseSecondStream, secondStream, unsupported, untilEnd } from "../signatures.ts";
import { DECODED_SAMPLE, type Decoded, damaged, decoding, inOrder, interleave } from "./decoded.ts";
import { type OggPage, readPage } from "./ogg-pages.ts";

const OPUS_RATE = 48000;
const OPUS_HEAD_BYTES = 19;
const VORBIS_HEAD_BYTES = 30;
/** Opus mapping families above this place no speakers. */
const OPUS_VORBIS_FAMILY = 1;
const MAX_PAGE_BYTES = 65307;
const OGG_MARKER: Marker = { format: "Ogg", bytes: "OggS\0\x02", offset: 0 };

/** For each number of channels, the Vorbis channel at each place of WAV's order. Vorbis has the centre second. */
const WAV_ORDER: Record<number, number[] | undefined> = {
  3: [0, 2, 1],
  5: [0, 2, 1, 3, 4],
  6: [0, 2, 1, 5, 3, 4],
  7: [0, 2, 1, 6, 5, 3, 4],
  8: [0, 2, 1, 7, 5, 6, 3, 4],
};

interface Decoder {
  ready: Promise<void>;
  decode(bytes: Uint8Array): Decoded | Promise<Decoded>;
  flush(): Promise<Decoded>;
  free(): void;
}

interface Codec {
  name: string;
  channels: number;
  sampleRate: number;
  hasSpeakers: boolean;
  gain: number;
  createDecoder(): Promise<Decoder>;
}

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

function vorbisCodec(head: Buffer): Codec | undefined {
  if (head.length < VORBIS_HEAD_BYTES || !holds(head, "\x01vorbis")) return undefined;
  return {
    name: "Vorbis",
    channels: head[11],
    sampleRate: head.readUInt32LE(12),
    hasSpeakers: true,
    gain: 1,
    createDecoder: async () => new (await import("@wasm-audio-decoders/ogg-vorbis")).OggVorbisDecoder(),
  };
}

function opusCodec(head: Buffer): Codec | undefined {
  if (head.length < OPUS_HEAD_BYTES || !holds(head, "OpusHead")) return undefined;
  return {
    name: "Opus",
    channels: head[9],
    sampleRate: OPUS_RATE,
    hasSpeakers: head[18] <= OPUS_VORBIS_FAMILY,
    // Players apply this gain, in 256ths of a decibel (RFC 7845), and the decoder does not.
    gain: 10 ** (head.readInt16LE(16) / (256 * 20)),
    createDecoder: async () => new (await import("ogg-opus-decoder")).OggOpusDecoder(),
  };
}

async function* decodeOgg(codec: Codec, pages: AsyncIterable<OggPage>): AsyncGenerator<Uint8Array> {
  const order = (codec.hasSpeakers && WAV_ORDER[codec.channels]) || inOrder(codec.channels);
  const amplify = (sample: number): number => sample * codec.gain;
  const decoder = await codec.createDecoder();
  await decoder.ready;
  try {
    let offset = 0;
    for await (const page of pages) {
      offset = page.offset;
      yield interleave(await decoding(codec.name, offset, () => decoder.decode(page.bytes)), order, amplify);
    }
    yield interleave(await decoding(codec.name, offset, () => decoder.flush()), order, amplify);
  } finally {
    decoder.free();
  }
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
  if (last.isLast) await refuseSecondStream(reader);
  let hasMorePages = false;
  for await (const piece of untilEnd(reader, OGG_MARKER)) hasMorePages ||= piece.includes("OggS", 1);
  if (last.isLast) return;
  if (hasMorePages || reader.offset - offset > MAX_PAGE_BYTES) throw damaged("Ogg", offset);
  warn("the audio ends before its last Ogg page; measuring what is there");
}
