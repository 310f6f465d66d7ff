import { type ByteReader, holds } from "../../bytes/byte-reader.ts";

export const FRAME_HEADER_BYTES = 4;
/** 320 kbit/s at 32 kHz, padded. */
const MAX_FRAME_BYTES = 1441;

const MPEG1_RATES = [44100, 48000, 32000];
/** By the header's version bits: MPEG 2.5, reserved, MPEG 2, MPEG 1. */
const RATE_DIVISORS = [4, undefined, 2, 1];
const MPEG1_KILOBITS = [0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320];
const MPEG2_KILOBITS = [0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160];
const MONO_MODE = 3;
const XING_HAS_FRAMES = 1;

export interface Mp3Frame {
  bytes: number;
  kilobits: number;
  sampleRate: number;
  channels: number;
  /** Where the side information ends, and where an encoder's summary would begin. */
  bodyOffset: number;
}

/** The MPEG layer III frame whose header is at an offset, if there is one. */
export function frameAt(bytes: Buffer, at: number): Mp3Frame | undefined {
  if (at + FRAME_HEADER_BYTES > bytes.length || bytes[at] !== 0xff || (bytes[at + 1] & 0xe6) !== 0xe2)
    return undefined;
  const divisor = RATE_DIVISORS[(bytes[at + 1] >> 3) & 3];
  const isMpeg1 = divisor === 1;
  const kilobits = (isMpeg1 ? MPEG1_KILOBITS : MPEG2_KILOBITS)[bytes[at + 2] >> 4];
  const baseRate = MPEG1_RATES[(bytes[at + 2] >> 2) & 3];
  if (!divisor || !kilobits || !baseRate) return undefined;
  const sampleRate = baseRate / divisor;
  const channels = bytes[at + 3] >> 6 === MONO_MODE ? 1 : 2;
  const samples = isMpeg1 ? 1152 : 576;
  const padding = (bytes[at + 2] >> 1) & 1;
  const sideBytes = (isMpeg1 ? [17, 32] : [9, 17])[channels - 1];
  return {
    bytes: Math.floor((samples * kilobits * 1000) / (8 * sampleRate)) + padding,
    kilobits,
    sampleRate,
    channels,
    bodyOffset: FRAME_HEADER_BYTES + sideBytes,
  };
}

/** The frame count in the summary that opens an encoded file: 0 if it has none, undefined for an audio frame. */
export function summaryFrames(bytes: Buffer, { bodyOffset }: Mp3Frame): number | undefined {
  if (!holds(bytes, "Xing", bodyOffset) && !holds(bytes, "Info", bodyOffset)) return undefined;
  if (bytes.length < bodyOffset + 12 || !(bytes[bodyOffset + 7] & XING_HAS_FRAMES)) return 0;
  return bytes.readUInt32BE(bodyOffset + 8);
}

/** Any bytes may look like one header, so only this many frames in a row count as audio. */
const FRAMES_IN_A_RUN = 3;
export const SEARCH_BYTES = 4096;
export const LOOKAHEAD_BYTES = SEARCH_BYTES + FRAMES_IN_A_RUN * MAX_FRAME_BYTES;

/** Whether frames start soon. A recording of a broadcast may begin in the middle of one. */
export async function startsMp3(reader: ByteReader): Promise<boolean> {
  return findRun(await reader.peek(LOOKAHEAD_BYTES)) >= 0;
}

/** The first offset below `SEARCH_BYTES` at which a run of frames starts, or -1. */
export function findRun(bytes: Buffer): number {
  for (let at = bytes.indexOf(0xff); at >= 0 && at < SEARCH_BYTES; at = bytes.indexOf(0xff, at + 1)) {
    if (isRunAt(bytes, at)) return at;
  }
  return -1;
}

function isRunAt(bytes: Buffer, start: number): boolean {
  const sampleRate = frameAt(bytes, start)?.sampleRate;
  for (let count = 0, at = start; count < FRAMES_IN_A_RUN; count++) {
    const frame = frameAt(bytes, at);
    if (!frame || frame.sampleRate !== sampleRate) return start === 0 && count > 0 && at === bytes.length;
    at += frame.bytes;
  }
  return true;
}
