import { InputError } from "@karakuri/core";
import { checkLayout, type Layout, type SampleFormat } from "../../pcm.ts";
import type { Warn } from "../log.ts";
import { NeedsFfmpeg } from "../signatures.ts";
import type { Header } from "./chunks.ts";

export const Tag = { integer: 1, float: 3, alaw: 6, mulaw: 7, extensible: 0xfffe } as const;

const PLAIN_FORMAT_BYTES = 16;
const EXTENSIBLE_FORMAT_BYTES = 40;
/** The end of the GUIDs that wrap a tag: the usual ones, and those of Ambisonic B-format. */
const GUID_ENDS = ["800000aa00389b71", "8644c8c1ca000000"];

/** The bytes that a sample of each kind may take. */
const WIDTHS = { integer: [1, 2, 3, 4, 5, 6, 7, 8], float: [4, 8], alaw: [1], mulaw: [1] };
type Kind = keyof typeof WIDTHS;

const COMPRESSED_TAGS: Record<number, string> = {
  2: "Microsoft ADPCM",
  17: "IMA ADPCM",
  49: "GSM",
  80: "MP2",
  85: "MP3",
  255: "AAC",
  8192: "AC-3",
};

/** Reads a `fmt ` chunk. */
export function parseFormat(
  { body, offset }: Header,
  format: "wav" | "w64",
  bigEndian: boolean,
  warn: Warn,
): Layout {
  const u16 = (at: number): number => (bigEndian ? body.readUInt16BE(at) : body.readUInt16LE(at));
  const u32 = (at: number): number => (bigEndian ? body.readUInt32BE(at) : body.readUInt32LE(at));
  const isExtensible = body.length >= 2 && u16(0) === Tag.extensible;
  const needed = isExtensible ? EXTENSIBLE_FORMAT_BYTES : PLAIN_FORMAT_BYTES;
  if (body.length < needed) {
    throw new InputError(`the fmt chunk has ${body.length} bytes; expected at least ${needed}`, { offset });
  }
  if (isExtensible && !GUID_ENDS.includes(body.toString("hex", 32, 40))) {
    throw new NeedsFfmpeg(`WAV subformat ${body.toString("hex", 24, 40)}`, format);
  }
  const kind = kindOf(isExtensible ? u32(24) : u16(0), format);
  const channels = u16(2);
  const sampleRate = u32(4);
  checkLayout({ channels, sampleRate }, { offset });
  const bytes = sampleBytes(u16(12), channels, u16(14), warn);
  if (!WIDTHS[kind].includes(bytes)) {
    throw new InputError(`${kind} samples have ${bytes} bytes; expected one of ${WIDTHS[kind].join(", ")}`, {
      offset,
    });
  }
  const sample = { kind: kind === "integer" ? integerKind(bytes) : kind, bytes, bigEndian };
  return { channels, sampleRate, sample, speakers: isExtensible ? u32(20) : 0 };
}

function kindOf(tag: number, format: string): Kind {
  const kind = (Object.keys(WIDTHS) as Kind[]).find((name) => Tag[name] === tag);
  if (kind) return kind;
  const name = tag in COMPRESSED_TAGS ? ` (${COMPRESSED_TAGS[tag]})` : "";
  throw new NeedsFfmpeg(`WAV format tag 0x${tag.toString(16)}${name}`, format);
}

function integerKind(bytes: number): SampleFormat["kind"] {
  return bytes === 1 ? "unsigned" : "signed";
}

/** Narrow samples sit in the high bits of their bytes, so the block align counts and not the bits. */
function sampleBytes(blockAlign: number, channels: number, bits: number, warn: Warn): number {
  const least = Math.ceil(bits / 8);
  const stated = blockAlign / channels;
  if (Number.isInteger(stated) && stated >= least) return stated;
  warn(
    `a block align of ${blockAlign} does not fit ${channels} channels of ${bits} bits; using ${channels * least}`,
  );
  return least;
}
