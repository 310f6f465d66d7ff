// The chunks of WAV, AIFF and CAF that hold tags.
import { isUtf8 } from "node:buffer";
import { holds, iffChunk, latin1, littleEndian } from "@karakuri/audio";
import { FIELDS, Tags } from "./tags.ts";

const CUE_POINT_BYTES = 24;
/** From version 2, five figures of loudness stand here, each 0x7fff if it is not used (EBU Tech 3285). */
const Bext = { version: 346, loudness: 412, loudnessEnd: 422 } as const;
const UNUSED_LOUDNESS = Buffer.of(0xff, 0x7f);

function* subchunks(list: Buffer): Generator<[id: string, body: Buffer]> {
  for (let at = 4; at + 8 <= list.length; ) {
    const size = list.readUInt32LE(at + 4);
    yield [list.toString("latin1", at, at + 4), list.subarray(at + 8, at + 8 + size)];
    at += 8 + size + (size % 2);
  }
}

function untilZero(bytes: Buffer): Buffer {
  return bytes.includes(0) ? bytes.subarray(0, bytes.indexOf(0)) : bytes;
}

/** These chunks state no encoding, so text that is not UTF-8 cannot be carried to another format. */
export function readTextChunk(id: string, body: Buffer): Tags {
  const tags = new Tags();
  const text = untilZero(body);
  const key = FIELDS.find(({ riff, aiff }) => riff === id || aiff === id)?.key;
  if (key && isUtf8(text)) tags.addField(key, text.toString());
  else if (key !== "encoder")
    tags.others.add(key ? `the ${key} that is not in UTF-8` : `the ${id.trim()} chunk`);
  return tags;
}

export function readInfoList(list: Buffer): Tags {
  const tags = new Tags();
  for (const [id, body] of subchunks(list)) tags.fillFrom(readTextChunk(id === "ITRK" ? "IPRT" : id, body));
  return tags;
}

/** Cue points become chapters, named by the labels of any `adtl` list. */
export function readCues(cues: Buffer, lists: Buffer[], sampleRate: number): Tags {
  const tags = new Tags();
  const labels = lists
    .filter((list) => holds(list, "adtl"))
    .flatMap((list) => [...subchunks(list)])
    .filter(([id, body]) => id === "labl" && body.length >= 4);
  const titles = new Map(
    labels.map(([, body]) => [body.readUInt32LE(0), untilZero(body.subarray(4)).toString()]),
  );
  for (let at = 4; at + CUE_POINT_BYTES <= cues.length; at += CUE_POINT_BYTES) {
    tags.chapters.push({
      start: cues.readUInt32LE(at + 20) / sampleRate,
      title: titles.get(cues.readUInt32LE(at)) ?? "",
    });
  }
  tags.chapters.sort((a, b) => a.start - b.start);
  return tags;
}

/** CAF's `info`: a count, and then keys and values in turn. */
export function readCafInfo(body: Buffer): Tags {
  const tags = new Tags();
  const texts = body.toString("utf8", 4).split("\0");
  for (let i = 0; i + 1 < texts.length; i += 2) tags.addField(texts[i], texts[i + 1]);
  return tags;
}

/** The body of a `LIST` chunk, for the programs that read no ID3 in WAV. */
export function infoList({ fields }: Tags): Buffer | undefined {
  const chunks = FIELDS.flatMap(({ key, riff }) =>
    riff && fields.has(key) ? [iffChunk(riff, Buffer.from(`${fields.get(key)}\0`), littleEndian)] : [],
  );
  return chunks.length > 0 ? Buffer.concat([latin1("INFO"), ...chunks]) : undefined;
}

export function bextWithoutLoudness(bext: Buffer): Buffer {
  const statesLoudness = bext.length >= Bext.loudnessEnd && bext.readUInt16LE(Bext.version) >= 2;
  return statesLoudness ? Buffer.from(bext).fill(UNUSED_LOUDNESS, Bext.loudness, Bext.loudnessEnd) : bext;
}
