// Core Audio's AudioChannelLayout, which is the `chan` chunk of CAF and the `CHAN` chunk of AIFF.
import { inBlocks } from "../../bytes/byte-reader.ts";
import { frameBytes, type Layout, type PcmStream } from "../../pcm.ts";
import type { Header } from "./chunks.ts";

const RUN_FRAMES = 1024;
const HEADER_BYTES = 12;
const DESCRIPTION_BYTES = 20;
const LayoutTag = { descriptions: 0, bitmap: 1 } as const;

// Apple's labels for speakers. Up to 18, label n is bit n - 1 of WAV's mask.
const [L, R, C, LFE, LS, RS, LC, RC, CS, SIDE_L, SIDE_R] = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11];
const [REAR_L, REAR_R] = [33, 34];
const MAX_WAV_LABEL = 18;
/** Beside a rear pair, Apple's surrounds are WAV's sides. */
const BESIDE_REAR: Record<number, number | undefined> = {
  [LS]: SIDE_L,
  [RS]: SIDE_R,
  [REAR_L]: LS,
  [REAR_R]: RS,
};

/** By the upper half of the layout's tag. */
const NAMED_LAYOUTS: Record<number, number[] | undefined> = {
  108: [L, R, LS, RS],
  113: [L, R, C],
  114: [C, L, R],
  115: [L, R, C, CS],
  116: [C, L, R, CS],
  117: [L, R, C, LS, RS],
  118: [L, R, LS, RS, C],
  119: [L, C, R, LS, RS],
  120: [C, L, R, LS, RS],
  121: [L, R, C, LFE, LS, RS],
  122: [L, R, LS, RS, C, LFE],
  123: [L, C, R, LS, RS, LFE],
  124: [C, L, R, LS, RS, LFE],
  125: [L, R, C, LFE, LS, RS, CS],
  126: [L, R, C, LFE, LS, RS, LC, RC],
  127: [C, LC, RC, L, R, LS, RS, LFE],
  128: [L, R, C, LFE, LS, RS, REAR_L, REAR_R],
  133: [L, R, LFE],
  134: [L, R, LFE, CS],
  135: [L, R, LFE, LS, RS],
  136: [L, R, C, LFE],
  137: [L, R, C, LFE, CS],
};

/** Gives a stream the speakers that its chunk states, and puts its channels in WAV's order. */
export function withSpeakers(stream: PcmStream, chunk: Header | undefined): PcmStream {
  const { layout } = stream;
  if (!chunk || chunk.body.length < HEADER_BYTES) return stream;
  const { body } = chunk;
  if (body.readUInt16BE(0) === LayoutTag.bitmap) {
    return { ...stream, layout: { ...layout, speakers: body.readUInt32BE(4) } };
  }
  const stated = labelsIn(body);
  const labels = stated.includes(REAR_L) ? stated.map((label) => BESIDE_REAR[label] ?? label) : stated;
  const known = new Set(labels.filter((label) => label >= 1 && label <= MAX_WAV_LABEL));
  if (labels.length !== layout.channels || known.size !== layout.channels) return stream;
  const order = labels.toSorted((a, b) => a - b).map((label) => labels.indexOf(label));
  return {
    ...stream,
    layout: { ...layout, speakers: labels.reduce((mask, label) => mask | (1 << (label - 1)), 0) },
    chunks: order.every((from, to) => from === to) ? stream.chunks : reordered(stream.chunks, layout, order),
  };
}

function labelsIn(body: Buffer): number[] {
  const tag = body.readUInt16BE(0);
  if (tag !== LayoutTag.descriptions) return NAMED_LAYOUTS[tag] ?? [];
  const length = Math.floor((body.length - HEADER_BYTES) / DESCRIPTION_BYTES);
  return Array.from({ length }, (_, i) => body.readUInt32BE(HEADER_BYTES + i * DESCRIPTION_BYTES));
}

async function* reordered(
  chunks: AsyncIterable<Uint8Array>,
  layout: Layout,
  order: number[],
): AsyncGenerator<Uint8Array> {
  const { bytes } = layout.sample;
  const stride = frameBytes(layout);
  const sources = order.flatMap((channel) => Array.from({ length: bytes }, (_, i) => channel * bytes + i));
  const frames = new Uint8Array(RUN_FRAMES * stride);
  for await (const run of inBlocks(chunks, new Uint8Array(frames.length))) {
    for (let at = 0; at < run.length; at += stride) {
      for (let i = 0; i < stride; i++) frames[at + i] = run[at + sources[i]];
    }
    yield frames.subarray(0, run.length);
  }
}
