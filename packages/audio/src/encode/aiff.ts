import { InputError } from "@karakuri/core";
import { bigEndian, iffChunk, latin1 } from "../bytes/fields.ts";
import type { TagBlock } from "../decode/log.ts";
import { frameBytes, type Layout } from "../pcm.ts";
import type { Wrapping } from "./wav.ts";

/** Its sizes are signed. */
const MAX_AIFF_BYTES = 2 ** 31 - 1;
const AIFC_VERSION = 0xa2805140;
const EXPONENT_BIAS = 16383;
const SPEAKERS_AS_BITMAP = 0x10000;

const u16 = (value: number): Buffer => bigEndian(value, 2);
const u32 = (value: number): Buffer => bigEndian(value, 4);
const chunk = (id: string, ...parts: Buffer[]): Buffer => iffChunk(id, Buffer.concat(parts), bigEndian);

/** The samples must be big-endian and signed. Floats make the file AIFC. */
export function aiffWrapping(layout: Layout, frames: number, tags: Required<TagBlock>[]): Wrapping {
  const { channels, sampleRate, sample, speakers } = layout;
  const isFloat = sample.kind === "float";
  const bits = 8 * sample.bytes;
  const exponent = 31 - Math.clz32(sampleRate);
  const rate = [u16(EXPONENT_BIAS + exponent), u32(sampleRate * 2 ** (31 - exponent)), u32(0)];
  const kind = isFloat ? [latin1(`fl${bits}`), u16(0)] : [];
  const headers = Buffer.concat([
    ...(isFloat ? [latin1("AIFC"), chunk("FVER", u32(AIFC_VERSION))] : [latin1("AIFF")]),
    chunk("COMM", u16(channels), u32(frames), u16(bits), ...rate, ...kind),
    ...(channels > 2 && speakers ? [chunk("CHAN", u32(SPEAKERS_AS_BITMAP), u32(speakers), u32(0))] : []),
  ]);
  const dataBytes = frames * frameBytes(layout);
  const sound = Buffer.concat([latin1("SSND"), u32(8 + dataBytes), u32(0), u32(0)]);
  const tail = Buffer.concat([Buffer.alloc(dataBytes % 2), ...tags.map(({ id, body }) => chunk(id, body))]);
  const size = headers.length + sound.length + dataBytes + tail.length;
  if (size > MAX_AIFF_BYTES) throw new InputError("an AIFF file holds 2 GiB at most; write WAV or FLAC");
  return { head: Buffer.concat([latin1("FORM"), u32(size), headers, sound]), tail };
}
