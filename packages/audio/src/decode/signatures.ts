import { InputError } from "@karakuri/core";
import type { ByteReader } from "../bytes/byte-reader.ts";

export const SIGNATURE_BYTES = 12;
/** As floats, since 16 bits would clip the peaks; and ffmpeg would read the lines meant for a shell's loop. */
export const FFMPEG_PIPE = "ffmpeg -nostdin -i FILE -c:a pcm_f32le -f wav -";

interface Signature {
  name: string;
  /** As ffmpeg calls it. */
  format: string;
  /** Matched against the first bytes as Latin-1. */
  pattern: RegExp;
}

/** MP3 has no signature, and is known by its frames. */
const SIGNATURES: Signature[] = [
  { name: "WAV", format: "wav", pattern: /^(RIFF|RIFX|RF64|BW64).{4}WAVE/s },
  { name: "FLAC", format: "flac", pattern: /^fLaC/ },
  { name: "Ogg", format: "ogg", pattern: /^OggS/ },
  { name: "AIFF", format: "aiff", pattern: /^FORM.{4}AIF[FC]/s },
  { name: "Wave64", format: "w64", pattern: /^riff\.\x91\xcf/ },
  { name: "CAF", format: "caf", pattern: /^caff/ },
  { name: "MP4 or M4A", format: "mp4", pattern: /^.{4}ftyp/s },
  { name: "Matroska or WebM", format: "matroska", pattern: /^.E\xdf\xa3/s },
  { name: "WMA", format: "asf", pattern: /^0&\xb2u/ },
  { name: "AVI", format: "avi", pattern: /^RIFF.{4}AVI /s },
  { name: "Sun AU", format: "au", pattern: /^\.snd/ },
  { name: "WavPack", format: "wv", pattern: /^wvpk/ },
  { name: "Monkey's Audio", format: "ape", pattern: /^MAC / },
  { name: "AMR", format: "amr", pattern: /^#!AMR/ },
  { name: "DSD", format: "dsf", pattern: /^DSD / },
  { name: "DSD", format: "iff", pattern: /^FRM8/ },
  { name: "FLV", format: "flv", pattern: /^FLV/ },
];

/** Marks so weak that they count only at the very start of an input. */
const SYNC_WORDS: Signature[] = [
  { name: "AAC", format: "aac", pattern: /^\xff[\xf0\xf1\xf8\xf9]/ },
  { name: "MP2", format: "mp3", pattern: /^\xff[\xf4\xf5\xfc\xfd]/ },
  { name: "E-AC-3", format: "eac3", pattern: /^\vw.{3}[\x58-\x87]/s },
  { name: "AC-3", format: "ac3", pattern: /^\vw/ },
];

/** As weak, but these may wrap MP3 frames, so they are tried before the search for those. */
const VIDEO_MARKS: Signature[] = [
  { name: "QuickTime", format: "mp4", pattern: /^.{4}(moov|mdat|wide|free)/s },
  { name: "MPEG-TS", format: "mpegts", pattern: /^(G.{187}){3}G|^(.{4}G.{187}){3}/s },
  { name: "MPEG video", format: "mpeg", pattern: /^\0\0[^\0]\xba/ },
];
export const VIDEO_MARK_BYTES = 576;

function firstMatch(signatures: Signature[], head: Buffer, bytes: number): Signature | undefined {
  const text = head.toString("latin1", 0, bytes);
  return signatures.find(({ pattern }) => pattern.test(text));
}

export function signatureOf(head: Buffer): Signature | undefined {
  return firstMatch(SIGNATURES, head, SIGNATURE_BYTES);
}

export function syncWordOf(head: Buffer): Signature | undefined {
  return firstMatch(SYNC_WORDS, head, SIGNATURE_BYTES);
}

export function videoMarkOf(head: Buffer): Signature | undefined {
  return firstMatch(VIDEO_MARKS, head, VIDEO_MARK_BYTES);
}

export function nameBySignature(head: Buffer): string | undefined {
  return signatureOf(head)?.name;
}

/** A reader throws this, before any samples, for a sound file that it has no decoder for. */
export class NeedsFfmpeg extends InputError {
  readonly what: string;
  readonly format: string;

  constructor(what: string, format: string) {
    super(`${what} is not supported here; read it with: ${FFMPEG_PIPE}`);
    this.what = what;
    this.format = format;
  }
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
