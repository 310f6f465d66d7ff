import { InputError } from "@karakuri/core";
import { type ByteReader, holds } from "../bytes/byte-reader.ts";

export const SIGNATURE_BYTES = 12;
export const FFMPEG_HINT = "read it with: ffmpeg -i FILE -f wav - | wave-rms";

/** Matched against the first bytes as Latin-1. MP3 has no signature, and is known by its frames. */
const SIGNATURES: [name: string, pattern: RegExp][] = [
  ["WAV", /^(RIFF|RIFX|RF64|BW64).{4}WAVE/s],
  ["FLAC", /^fLaC/],
  ["Ogg", /^OggS/],
  ["AIFF", /^FORM.{4}AIF[FC]/s],
  ["MP4 or M4A", /^.{4}ftyp/s],
  ["Matroska or WebM", /^.E\xdf\xa3/s],
  ["WMA", /^0&\xb2u/],
  ["AVI", /^RIFF.{4}AVI /s],
  ["Wave64", /^riff\.\x91\xcf/],
  ["CAF", /^caff/],
  ["Sun AU", /^\.snd/],
  ["WavPack", /^wvpk/],
  ["Monkey's Audio", /^MAC /],
  ["AMR", /^#!AMR/],
  ["DSD", /^(DSD |FRM8)/],
  ["FLV", /^FLV/],
];

/** Sync words, so short that they count only at the very start of an input. */
const SYNC_WORDS: [name: string, pattern: RegExp][] = [
  ["AAC", /^\xff[\xf0\xf1\xf8\xf9]/],
  ["MP2", /^\xff[\xf4\xf5\xfc\xfd]/],
  ["AC-3", /^\vw/],
];

function firstMatch(patterns: typeof SIGNATURES, head: Buffer): string | undefined {
  const text = head.toString("latin1", 0, SIGNATURE_BYTES);
  return patterns.find(([, pattern]) => pattern.test(text))?.[0];
}

export function nameBySignature(head: Buffer): string | undefined {
  return firstMatch(SIGNATURES, head);
}

export function nameBySyncWord(head: Buffer): string | undefined {
  return firstMatch(SYNC_WORDS, head);
}

export function unsupported(what: string, offset?: number): InputError {
  return new InputError(`${what} is not supported; ${FFMPEG_HINT}`, { offset });
}

export function secondStream(format: string, offset: number): InputError {
  const advice = "name the files one by one, or join them with ffmpeg";
  return new InputError(`a second stream (${format}) starts here; expected one (${advice})`, { offset });
}

/** Throws if another audio file begins where the reader stands. */
export async function refuseSecondStream(reader: ByteReader): Promise<void> {
  const format = nameBySignature(await reader.peek(SIGNATURE_BYTES));
  if (format) throw secondStream(format, reader.offset);
}

/** ID3 and APE tags, which taggers append to any file. */
export function startsTag(bytes: Buffer): boolean {
  return ["TAG", "ID3", "APETAGEX"].some((tag) => holds(bytes, tag));
}

const ID3_HEADER_BYTES = 10;
const ID3_HAS_FOOTER = 0x10;

/** Skips any ID3v2 tags, and says whether there were some. */
export async function skipId3(reader: ByteReader): Promise<boolean> {
  const start = reader.offset;
  for (;;) {
    const header = await reader.peek(ID3_HEADER_BYTES);
    if (header.length < ID3_HEADER_BYTES || !holds(header, "ID3")) return reader.offset > start;
    const size = header.subarray(6).reduce((sum, byte) => sum * 128 + (byte & 127), 0);
    await reader.skip(size + ID3_HEADER_BYTES * (header[5] & ID3_HAS_FOOTER ? 2 : 1));
  }
}
