import { InputError, quote } from "@karakuri/core";
import type { ByteReader } from "../bytes/byte-reader.ts";
import type { PcmStream, Warn } from "../pcm.ts";
import { readFlac } from "./flac/flac.ts";
import { readMp3 } from "./mp3/mp3.ts";
import { startsMp3 } from "./mp3/mp3-frame.ts";
import { readOgg } from "./ogg/ogg.ts";
import { type RawLayout, readRaw } from "./pcm/raw.ts";
import { readWav } from "./pcm/wav.ts";
import { nameBySignature, nameBySyncWord, SIGNATURE_BYTES, skipId3, unsupported } from "./signatures.ts";

const READERS = { wav: readWav, flac: readFlac, mp3: readMp3, ogg: readOgg };

export type Container = keyof typeof READERS;
export const CONTAINERS = Object.keys(READERS) as Container[];

/** Reads the header of a stream in the given format or, by default, in the one that its content shows. */
export async function openAudio(
  reader: ByteReader,
  format: Container | RawLayout | undefined,
  warn: Warn,
): Promise<PcmStream> {
  if (typeof format === "object") return readRaw(reader, format, warn);
  const isTagged = await skipId3(reader);
  return await READERS[format ?? (await recognize(reader, isTagged))](reader, warn);
}

async function recognize(reader: ByteReader, isTagged: boolean): Promise<Container> {
  const head = await reader.peek(SIGNATURE_BYTES);
  const name = nameBySignature(head);
  const container = CONTAINERS.find((known) => known === name?.toLowerCase());
  if (container) return container;
  if (!name && (await startsMp3(reader))) return "mp3";
  const other = name ?? nameBySyncWord(head);
  if (other) throw unsupported(other);
  // Some taggers leave more padding than they declare.
  if (isTagged) return "mp3";
  const advice =
    "pipe others through ffmpeg -i FILE -f wav -; bare samples need --input-format raw, and amplitudes --maximize";
  throw new InputError(
    `found ${quote(head.toString("latin1"))}; expected WAV, FLAC, MP3 or Ogg (${advice})`,
    { offset: 0 },
  );
}
