import type { ByteReader } from "../bytes/byte-reader.ts";
import type { DecodeLog } from "./log.ts";
import { startsMp3 } from "./mp3/mp3-frame.ts";
import { passClosingTags, passId3 } from "./outer-tags.ts";
import { nameBySignature, refuseSecondStream, SIGNATURE_BYTES, secondStream } from "./signatures.ts";

/** Where `WAVE` stands in a header. */
const WAVE_OFFSET = 8;

/** Passes over all that follows the audio, unless it is a second file. */
export async function passTrailer(reader: ByteReader, log: DecodeLog): Promise<void> {
  await passId3(reader, log);
  await passClosingTags(reader, log);
  await refuseSecondStream(reader);
  if (await startsMp3(reader)) throw secondStream("MP3", reader.offset);
  for await (const _ of untilEnd(reader));
}

/** The rest of a stream that states no length, searched on the way for the header of a second WAV file. */
export async function* untilEnd(reader: ByteReader): AsyncGenerator<Buffer> {
  const overlap = SIGNATURE_BYTES - 1;
  let tail: Buffer = Buffer.alloc(0);
  for await (const piece of reader.pieces()) {
    const start = reader.offset - piece.length;
    const seam = Buffer.concat([tail, piece.subarray(0, overlap)]);
    refuseWavIn(seam, start - tail.length);
    refuseWavIn(piece, start);
    tail = (piece.length < overlap ? seam : piece).subarray(-overlap);
    yield piece;
  }
}

function refuseWavIn(bytes: Buffer, offset: number): void {
  for (let at = bytes.indexOf("WAVE", WAVE_OFFSET); at >= 0; at = bytes.indexOf("WAVE", at + 1)) {
    const start = at - WAVE_OFFSET;
    if (nameBySignature(bytes.subarray(start)) === "WAV") throw secondStream("WAV", offset + start);
  }
}
