import { holds } from "../../bytes/byte-reader.ts";
import { type Decoded, damaged, decoding, inOrder } from "../decoded.ts";
import { importDecoder } from "../import-decoder.ts";
import { NeedsFfmpeg } from "../signatures.ts";
import { commentsAfter, type OggCodec, vorbisSpeakers } from "./ogg-codec.ts";
import { type OggPage, PacketJoiner } from "./ogg-pages.ts";

// The header's fields, by offset, as RFC 7845 has them.
const Head = {
  channels: 9,
  preSkip: 10,
  gain: 16,
  family: 18,
  streams: 19,
  coupled: 20,
  mapping: 21,
} as const;
const Family = { monoOrStereo: 0, vorbis: 1, matrixed: 3 } as const;
const SILENT_CHANNEL = 255;
const SAMPLE_RATE = 48000;
/** The head and the tags come before the audio. */
const HEADER_PACKETS = 2;

export function opusCodec(head: Buffer): OggCodec | undefined {
  if (head.length <= Head.family || !holds(head, "OpusHead")) return undefined;
  const family = head[Head.family];
  if (family === Family.matrixed) throw new NeedsFfmpeg("Opus with a demixing matrix", "ogg");
  const channels = head[Head.channels];
  // In 256ths of a decibel. Players apply it, so it is part of the level.
  const gain = 10 ** (head.readInt16LE(Head.gain) / (256 * 20));
  return {
    encoding: { format: "ogg", codec: "opus" },
    channels,
    sampleRate: SAMPLE_RATE,
    ...(family <= Family.vorbis ? vorbisSpeakers(channels) : { speakers: 0, order: inOrder(channels) }),
    correct: (sample) => sample * gain,
    tagIn: (packet) => commentsAfter("OpusTags", packet),
    decode: (pages) => decode(head, pages),
  };
}

async function* decode(head: Buffer, pages: AsyncIterable<OggPage>): AsyncGenerator<Decoded> {
  const { OpusDecoder } = await importDecoder(() => import("opus-decoder"));
  const decoder = new OpusDecoder(mappingOf(head));
  await decoder.ready;
  const joiner = new PacketJoiner(HEADER_PACKETS);
  let toSkip = head.readUInt16LE(Head.preSkip);
  let granule = 0;
  try {
    for await (const page of pages) {
      // The last page's position says how much of its audio is padding.
      let toKeep = page.isLast ? page.granule - granule : Infinity;
      for (const packet of joiner.packetsEndingIn(page)) {
        const decoded = await decoding("Opus", page.offset, () => decoder.decodeFrame(packet));
        yield slice(decoded, toSkip, toKeep);
        toSkip -= decoded.samplesDecoded;
        toKeep -= decoded.samplesDecoded;
        granule = page.granule;
      }
    }
  } finally {
    decoder.free();
  }
}

interface Mapping {
  channels: number;
  streamCount: number;
  coupledStreamCount: number;
  channelMappingTable: number[];
}

/** The decoder does not check that it could be set up with these, so we do. */
function mappingOf(head: Buffer): Mapping {
  const channels = head[Head.channels];
  const isImplied = head[Head.family] === Family.monoOrStereo;
  const streamCount = isImplied ? 1 : head[Head.streams];
  const coupledStreamCount = isImplied ? channels - 1 : head[Head.coupled];
  const table = isImplied ? inOrder(channels) : [...head.subarray(Head.mapping, Head.mapping + channels)];
  const isMapped = (source: number): boolean =>
    source < streamCount + coupledStreamCount || source === SILENT_CHANNEL;
  if (
    streamCount > 0 &&
    coupledStreamCount <= streamCount &&
    table.length === channels &&
    table.every(isMapped)
  ) {
    return { channels, streamCount, coupledStreamCount, channelMappingTable: table };
  }
  throw damaged("Opus", 0);
}

function slice(decoded: Decoded, start: number, end: number): Decoded {
  const channelData = decoded.channelData.map((samples) =>
    samples.subarray(Math.max(0, start), Math.max(0, end)),
  );
  return { ...decoded, channelData, samplesDecoded: channelData[0]?.length ?? 0 };
}
