import { createHash } from "node:crypto";
import { checkLimit } from "@karakuri/core";
import { bigEndian, latin1 } from "../../bytes/fields.ts";
import { FLAC_BLOCKS, LAST_BLOCK } from "../../decode/flac/flac-blocks.ts";
import { FRAME_CRC, HEADER_CRC } from "../../decode/flac/flac-frames.ts";
import type { TagBlock } from "../../decode/log.ts";
import { frameBytes, type Layout } from "../../pcm.ts";
import { BitWriter } from "./bit-writer.ts";
import { SubframeEncoder } from "./subframe.ts";

export const FLAC_BLOCK_FRAMES = 4096;
export const MAX_FLAC_BLOCK_BYTES = 2 ** 24 - 1;
const MAX_CHANNELS = 8;
const MAX_RATE = 2 ** 20 - 1;
const FRAME_SYNC = 0xfff8;
const SizeCode = { full: 12, stated: 7 } as const;
/** By their codes. Code 0 refers to STREAMINFO. */
const RATES = [0, 88200, 176400, 192000, 8000, 16000, 22050, 24000, 32000, 44100, 48000, 96000];
const DEPTHS = [0, 8, 12, 0, 16, 20, 24];
/** The code of each way to store stereo, and its two planes: 0 left, 1 right, 2 mid and 3 side. */
const STEREO_MODES = [
  { code: 1, planes: [0, 1] },
  { code: 8, planes: [0, 3] },
  { code: 9, planes: [3, 1] },
  { code: 10, planes: [2, 3] },
];
const SIDE = 3;

/** Encodes signed little-endian samples of up to three bytes as FLAC (RFC 9639). */
export class FlacEncoder {
  private readonly layout: Layout;
  private readonly out: BitWriter;
  private readonly planes: Int32Array[];
  private readonly md5 = createHash("md5");
  private subframes = new SubframeEncoder(FLAC_BLOCK_FRAMES);
  private frames = 0;

  constructor(layout: Layout) {
    checkLimit(layout.channels, MAX_CHANNELS, "channels in FLAC");
    checkLimit(layout.sampleRate, MAX_RATE, "frames a second in FLAC");
    this.layout = layout;
    this.out = new BitWriter(4 * FLAC_BLOCK_FRAMES * layout.channels);
    this.planes = Array.from(
      { length: Math.max(4, layout.channels) },
      () => new Int32Array(FLAC_BLOCK_FRAMES),
    );
  }

  /** The metadata that goes before the frames. Ask for it after the last, since it holds their count and checksum. */
  head(tags: Required<TagBlock>[]): Buffer {
    const { channels, sampleRate, sample } = this.layout;
    const info = Buffer.concat([
      bigEndian(FLAC_BLOCK_FRAMES, 2),
      bigEndian(FLAC_BLOCK_FRAMES, 2),
      // The least and most bytes of a frame may be left unknown.
      Buffer.alloc(6),
      bigEndian(
        sampleRate * 2 ** 12 +
          (channels - 1) * 2 ** 9 +
          (8 * sample.bytes - 1) * 2 ** 4 +
          Math.floor(this.frames / 2 ** 32),
        4,
      ),
      bigEndian(this.frames % 2 ** 32, 4),
      this.md5.copy().digest(),
    ]);
    const blocks = [{ id: "STREAMINFO", body: info }, ...tags].flatMap(({ id, body }, i) => [
      bigEndian(FLAC_BLOCKS.indexOf(id) + (i === tags.length ? LAST_BLOCK : 0), 1),
      bigEndian(body.length, 3),
      body,
    ]);
    return Buffer.concat([latin1("fLaC"), ...blocks]);
  }

  /** Takes `FLAC_BLOCK_FRAMES` frames, or fewer if they are the last. The result is good until the next call. */
  encode(pcm: Uint8Array): Uint8Array {
    const { out, layout } = this;
    const length = pcm.length / frameBytes(layout);
    if (length < FLAC_BLOCK_FRAMES) this.subframes = new SubframeEncoder(length);
    this.md5.update(pcm);
    const planes = this.planes.map((plane) => plane.subarray(0, length));
    for (let channel = 0; channel < layout.channels; channel++) unpack(pcm, layout, channel, planes[channel]);
    const stereo = layout.channels === 2 ? chooseStereoMode(planes) : undefined;
    out.clear();
    this.writeHeader(length, stereo?.code ?? layout.channels - 1);
    for (let channel = 0; channel < layout.channels; channel++) {
      const plane = stereo?.planes[channel] ?? channel;
      this.subframes.write(out, planes[plane], 8 * layout.sample.bytes + (stereo && plane === SIDE ? 1 : 0));
    }
    out.padToByte();
    out.write(FRAME_CRC.of(out.written) >>> 16, 16);
    this.frames += length;
    return out.written;
  }

  private writeHeader(length: number, channelCode: number): void {
    const { out, layout } = this;
    const isFull = length === FLAC_BLOCK_FRAMES;
    out.write(FRAME_SYNC, 16);
    out.write(isFull ? SizeCode.full : SizeCode.stated, 4);
    out.write(Math.max(0, RATES.indexOf(layout.sampleRate)), 4);
    out.write(channelCode, 4);
    out.write(DEPTHS.indexOf(8 * layout.sample.bytes) << 1, 4);
    writeAsUtf8(out, this.frames / FLAC_BLOCK_FRAMES);
    if (!isFull) out.write(length - 1, 16);
    out.write(HEADER_CRC.of(out.written) >>> 24, 8);
  }
}

function writeAsUtf8(out: BitWriter, value: number): void {
  const extra = value < 128 ? 0 : Math.ceil((32 - Math.clz32(value) - 6) / 5);
  out.write((extra === 0 ? 0 : 0xff80 >> extra) | (value >> (6 * extra)), 8);
  for (let byte = extra - 1; byte >= 0; byte--) out.write(0x80 | ((value >> (6 * byte)) & 63), 8);
}

function unpack(pcm: Uint8Array, layout: Layout, channel: number, plane: Int32Array): void {
  const { bytes } = layout.sample;
  const stride = frameBytes(layout);
  for (let i = 0, top = (channel + 1) * bytes - 1; i < plane.length; i++, top += stride) {
    let sample = (pcm[top] << 24) >> 24;
    if (bytes > 1) sample = (sample << 8) | pcm[top - 1];
    if (bytes > 2) sample = (sample << 8) | pcm[top - 2];
    plane[i] = sample;
  }
}

/** Fills mid and side, and picks the pair that is smoothest, and so likely to code shortest. */
function chooseStereoMode(planes: Int32Array[]): (typeof STEREO_MODES)[number] {
  const [left, right, mid, side] = planes;
  for (let i = 0; i < left.length; i++) {
    mid[i] = (left[i] + right[i]) >> 1;
    side[i] = left[i] - right[i];
  }
  const costs = planes.map((plane) => {
    let roughness = plane.length / 8;
    for (let i = 2; i < plane.length; i += 3)
      roughness += Math.abs(plane[i] - 2 * plane[i - 1] + plane[i - 2]);
    return Math.log(roughness);
  });
  const costOf = ({ planes: [a, b] }: (typeof STEREO_MODES)[number]): number => costs[a] + costs[b];
  return STEREO_MODES.reduce((best, mode) => (costOf(mode) < costOf(best) ? mode : best));
}
