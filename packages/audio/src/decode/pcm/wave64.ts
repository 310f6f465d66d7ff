import { InputError } from "@karakuri/core";
import type { ByteReader } from "../../bytes/byte-reader.ts";
import type { PcmStream } from "../../pcm.ts";
import type { DecodeLog } from "../log.ts";
import { nameBySignature, refuseSecondStream } from "../signatures.ts";
import { untilEnd } from "../trailer.ts";
import { type ChunkSyntax, Chunks } from "./chunks.ts";
import { parseFormat } from "./wav-format.ts";

const GUID_BYTES = 16;
const HEADER_BYTES = GUID_BYTES + 8;

/** A chunk's name is a GUID that begins with RIFF's four characters, and its size counts its header. */
const SYNTAX: ChunkSyntax = {
  headerBytes: HEADER_BYTES,
  alignment: 8,
  sizeOf: (header) => Math.max(0, Number(header.readBigUInt64LE(GUID_BYTES)) - HEADER_BYTES),
};

/** Reads Sony's Wave64: WAV with sizes of 64 bits. */
export async function readWave64(reader: ByteReader, log: DecodeLog): Promise<PcmStream> {
  const offset = reader.offset;
  if (nameBySignature(await reader.read(HEADER_BYTES + GUID_BYTES)) !== "Wave64") {
    throw new InputError("not a Wave64 file; expected the GUID of riff", { offset });
  }
  const chunks = new Chunks(reader, SYNTAX, log);
  const { size, headers } = await chunks.findAudio("data", ["fmt "]);
  // On a pipe, libsndfile writes the header again where the audio should be.
  if (size === 0) await refuseSecondStream(reader);
  // ffmpeg states the largest size there, and a recorder that died none.
  const isOpenEnded = size === 0 || size > Number.MAX_SAFE_INTEGER;
  return {
    layout: parseFormat(chunks.required(headers, "fmt "), "w64", false, log.warn),
    encoding: { format: "w64", codec: "pcm" },
    chunks: isOpenEnded ? untilEnd(reader) : chunks.audio(size),
  };
}
