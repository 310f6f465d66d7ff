import { InputError, quote } from "@karakuri/core";
import { ByteReader, type ByteSource } from "../bytes/byte-reader.ts";
import { decodeWithFfmpeg, type FfmpegStream } from "../ffmpeg/decode.ts";
import { type Probe, probeFile } from "../ffmpeg/probe.ts";
import type { PcmStream } from "../pcm.ts";
import { Scratch } from "../scratch.ts";
import { readFlac } from "./flac/flac.ts";
import type { DecodeLog } from "./log.ts";
import { readMp3 } from "./mp3/mp3.ts";
import { startsMp3 } from "./mp3/mp3-frame.ts";
import { readOgg } from "./ogg/ogg.ts";
import { passId3 } from "./outer-tags.ts";
import { readAiff } from "./pcm/aiff.ts";
import { readCaf } from "./pcm/caf.ts";
import { type RawLayout, readRaw } from "./pcm/raw.ts";
import { readWav } from "./pcm/wav.ts";
import { readWave64 } from "./pcm/wave64.ts";
import {
  FFMPEG_PIPE,
  NeedsFfmpeg,
  SIGNATURE_BYTES,
  signatureOf,
  syncWordOf,
  VIDEO_MARK_BYTES,
  videoMarkOf,
} from "./signatures.ts";

const READERS = {
  wav: readWav,
  aiff: readAiff,
  caf: readCaf,
  w64: readWave64,
  flac: readFlac,
  mp3: readMp3,
  ogg: readOgg,
};

type Container = keyof typeof READERS;
export const CONTAINERS = Object.keys(READERS) as Container[];

export interface OpenOptions {
  /** A container, or the layout of raw PCM. The default is to tell from the content. */
  format?: Container | RawLayout;
  /** A file that holds the same bytes. Without one, what needs ffmpeg is copied to a temporary file. */
  path?: string;
  /** Which audio track of a video to read, from 1. The default is the one that a player picks. */
  track?: number;
}

export interface OpenAudio extends PcmStream {
  /** What ffmpeg told of the file, if it is the decoder. */
  probe?: Probe;
  close(): Promise<void>;
}

/** Reads the header of a stream, with a reader of our own if there is one, and otherwise with ffmpeg. */
export async function openAudio(bytes: ByteSource, options: OpenOptions, log: DecodeLog): Promise<OpenAudio> {
  const reader = new ByteReader(bytes);
  const scratch = new Scratch();
  let external: FfmpegStream | undefined;
  const close = async (): Promise<void> => {
    await external?.close();
    scratch.remove();
    await reader.close();
  };
  const viaFfmpeg = async (error: unknown): Promise<FfmpegStream> => {
    if (!(error instanceof NeedsFfmpeg && (options.path || reader.rewind()))) throw error;
    log.forgetTags();
    // Not a pipe, since the index of an MP4 file may come last.
    const path = options.path ?? (await scratch.write(reader.pieces()));
    external = await decodeWithFfmpeg(await probeFile(path, error, options.track), log);
    return external;
  };
  try {
    if (!options.path) reader.remember();
    const stream = await readHeader(reader, options, log).catch(viaFfmpeg);
    reader.forget();
    return { ...stream, close };
  } catch (error) {
    await close();
    throw error;
  }
}

async function readHeader(
  reader: ByteReader,
  { format, track = 1 }: OpenOptions,
  log: DecodeLog,
): Promise<PcmStream> {
  if (typeof format === "object") return readRaw(reader, format, log);
  const isTagged = await passId3(reader, log);
  const container = format ?? (await recognize(reader, isTagged));
  if (track !== 1) throw new NeedsFfmpeg(`track ${track}`, container);
  return await READERS[container](reader, log);
}

async function recognize(reader: ByteReader, isTagged: boolean): Promise<Container> {
  const head = await reader.peek(SIGNATURE_BYTES);
  const signature = signatureOf(head) ?? videoMarkOf(await reader.peek(VIDEO_MARK_BYTES));
  const container = CONTAINERS.find((known) => known === signature?.format);
  if (container) return container;
  if (!signature && (await startsMp3(reader))) return "mp3";
  const other = signature ?? syncWordOf(head);
  if (other) throw new NeedsFfmpeg(other.name, other.format);
  // Some taggers leave more padding than they declare.
  if (isTagged) return "mp3";
  const advice = `try ${FFMPEG_PIPE}; bare samples need --input-format raw`;
  throw new InputError(`found ${quote(head.toString("latin1"))}; expected a sound file (${advice})`, {
    offset: 0,
  });
}
