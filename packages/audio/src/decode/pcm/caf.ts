import { InputError, quote } from "@karakuri/core";
import { type ByteReader, holds } from "../../bytes/byte-reader.ts";
import { checkLayout, type Layout, type PcmStream, type SampleFormat } from "../../pcm.ts";
import type { DecodeLog } from "../log.ts";
import { NeedsFfmpeg } from "../signatures.ts";
import { untilEnd } from "../trailer.ts";
import { withSpeakers } from "./apple-speakers.ts";
import { type ChunkSyntax, Chunks, type Header } from "./chunks.ts";
import { parseSampleFormat } from "./raw.ts";

const FILE_HEADER_BYTES = 8;
const DESCRIPTION_BYTES = 32;
const EDIT_COUNT_BYTES = 4;
const Flag = { float: 1, littleEndian: 2 } as const;

/** The size -1, of audio that runs to the end of the file, comes out larger than any other. */
const SYNTAX: ChunkSyntax = {
  headerBytes: 12,
  alignment: 1,
  sizeOf: (header) => Number(header.readBigUInt64BE(4)),
};

/** Reads Apple's Core Audio Format, where it is not compressed. */
export async function readCaf(reader: ByteReader, log: DecodeLog): Promise<PcmStream> {
  const offset = reader.offset;
  if (!holds(await reader.read(FILE_HEADER_BYTES), "caff")) {
    throw new InputError("not a CAF file; expected caff", { offset });
  }
  const chunks = new Chunks(reader, SYNTAX, log);
  const { size, headers } = await chunks.findAudio("data", ["desc", "chan"]);
  const layout = parseDescription(chunks.required(headers, "desc", DESCRIPTION_BYTES));
  await reader.skip(EDIT_COUNT_BYTES);
  const audio = size > Number.MAX_SAFE_INTEGER ? untilEnd(reader) : chunks.audio(size - EDIT_COUNT_BYTES);
  return withSpeakers(
    { layout, encoding: { format: "caf", codec: "pcm" }, chunks: audio },
    headers.get("chan"),
  );
}

function parseDescription({ body, offset }: Header): Layout {
  const codec = body.toString("latin1", 8, 12);
  if (!["lpcm", "alaw", "ulaw"].includes(codec))
    throw new NeedsFfmpeg(`CAF compressed as ${quote(codec)}`, "caf");
  const sampleRate = Math.round(body.readDoubleBE(0));
  const channels = body.readUInt32BE(24);
  checkLayout({ channels, sampleRate }, { offset });
  const sample =
    codec === "lpcm"
      ? linearSample(body.readUInt32BE(12), body.readUInt32BE(16) / channels, offset)
      : parseSampleFormat(codec === "alaw" ? "alaw" : "mulaw");
  return { channels, sampleRate, speakers: 0, sample };
}

function linearSample(flags: number, bytes: number, offset: number): SampleFormat {
  const kind = flags & Flag.float ? "float" : "signed";
  const widths = kind === "float" ? [4, 8] : [1, 2, 3, 4];
  if (widths.includes(bytes)) return { kind, bytes, bigEndian: !(flags & Flag.littleEndian) };
  throw new InputError(`${kind} samples have ${bytes} bytes; expected one of ${widths.join(", ")}`, {
    offset,
  });
}
