import { counted, InputError } from "@karakuri/core";
import type { ByteReader } from "../../bytes/byte-reader.ts";
import { checkLayout, FLOAT_SAMPLE, type PcmStream } from "../../pcm.ts";
import { damaged, interleaver } from "../decoded.ts";
import type { DecodeLog } from "../log.ts";
import { NeedsFfmpeg } from "../signatures.ts";
import { passTrailer } from "../trailer.ts";
import type { OggCodec } from "./ogg-codec.ts";
import { flacCodec } from "./ogg-flac.ts";
import { type OggPage, PacketJoiner, peekPage, readPage, startsStream } from "./ogg-pages.ts";
import { opusCodec } from "./opus.ts";
import { vorbisCodec } from "./vorbis.ts";

const MAX_PAGE_BYTES = 65307;

/** A file is a chain of links, each with headers of its own: a recorded broadcast has one for each title. */
interface Link {
  first: OggPage;
  codec: OggCodec;
}

/** Reads the first Vorbis, Opus or FLAC stream of each link. Others beside it, such as video, are passed over. */
export async function readOgg(reader: ByteReader, log: DecodeLog): Promise<PcmStream> {
  const link = await openLink(reader, log);
  const { channels, sampleRate, speakers, encoding } = link.codec;
  const layout = { channels, sampleRate, speakers, sample: FLOAT_SAMPLE };
  return { layout, encoding, chunks: decodeChain(reader, link, log) };
}

async function openLink(reader: ByteReader, log: DecodeLog): Promise<Link> {
  let link: Link | undefined;
  do {
    const first = await readPage(reader);
    if (!first) throw damaged("Ogg", reader.offset);
    const { body } = first;
    const codec = vorbisCodec(body) ?? opusCodec(body) ?? flacCodec(body, (await peekPage(reader))?.body);
    if (codec && !link) link = { first, codec };
    else log.keep({ id: "another Ogg stream" });
  } while (await startsStream(reader));
  if (!link) throw new NeedsFfmpeg("Ogg with no Vorbis, Opus or FLAC in it", "ogg");
  checkLayout(link.codec, { offset: link.first.offset });
  return link;
}

async function* decodeChain(reader: ByteReader, head: Link, log: DecodeLog): AsyncGenerator<Uint8Array> {
  const { encoding, sampleRate } = head.codec;
  let frames = 0;
  let bytes = 0;
  for (let link = head; ; link = await openLink(reader, log)) {
    checkSameLayout(head.codec, link);
    const interleave = interleaver(link.codec.order, link.codec.correct);
    const pages = watchPages(linkPages(reader, link.first, log), link, log, (size) => {
      bytes += size;
    });
    for await (const decoded of link.codec.decode(pages)) {
      frames += decoded.samplesDecoded;
      yield interleave(decoded);
    }
    if (!(await startsStream(reader))) break;
  }
  if (!encoding.bits && frames > 0) encoding.bitrate ??= Math.round((8 * bytes * sampleRate) / frames / 1000);
  await passTrailer(reader, log);
}

function checkSameLayout(head: OggCodec, { codec, first }: Link): void {
  const describe = ({ channels, sampleRate }: OggCodec): string =>
    `${counted(channels, "channel")} at ${sampleRate} Hz`;
  if (describe(codec) === describe(head)) return;
  throw new InputError(
    `the Ogg chain goes on with ${describe(codec)}; expected ${describe(head)} throughout`,
    {
      offset: first.offset,
    },
  );
}

/** Keeps the tags in a link's headers, and tells the size of each page of audio. */
async function* watchPages(
  pages: AsyncIterable<OggPage>,
  { codec }: Link,
  log: DecodeLog,
  onAudio: (bytes: number) => void,
): AsyncGenerator<OggPage> {
  const headers = new PacketJoiner(1);
  let hasAudio = false;
  for await (const page of pages) {
    hasAudio ||= page.granule > 0;
    if (hasAudio) onAudio(page.body.length);
    else if (log.keepsTags) {
      for (const packet of headers.packetsEndingIn(page)) {
        const tag = codec.tagIn(packet);
        if (tag) log.keep(tag);
      }
    }
    yield page;
  }
}

async function* linkPages(reader: ByteReader, first: OggPage, log: DecodeLog): AsyncGenerator<OggPage> {
  let last = first;
  yield first;
  while (!(await startsStream(reader))) {
    const page = await readPage(reader);
    if (!page) break;
    if (page.serial !== first.serial) continue;
    if (page.sequence !== last.sequence + 1) {
      const message = `Ogg pages are missing before byte ${page.offset}`;
      // A broadcast is joined after its headers at whatever page is on the air.
      if (last.granule === 0) log.warn(message);
      else log.truncated(message);
    }
    last = page;
    yield page;
  }
  if (last.isLast) return;
  if (!(await startsStream(reader))) {
    const offset = reader.offset;
    const rest = await reader.read(MAX_PAGE_BYTES);
    if (rest.length === MAX_PAGE_BYTES || rest.includes("OggS", 1)) throw damaged("Ogg", offset);
  }
  log.truncated("the audio ends before its last Ogg page; using what is there");
}
