import { closeSync, openSync, writeFileSync } from "node:fs";
import {
  aiffWrapping,
  FLAC_BLOCK_FRAMES,
  FlacEncoder,
  fileChunks,
  frameBytes,
  inBlocks,
  type Scratch,
  wavWrapping,
} from "@karakuri/audio";
import { aiffChunks, flacBlocks, id3Wrapping, wavChunks } from "../tags/carry.ts";
import type { Job } from "./delivery.ts";
import { encodeWithFfmpeg } from "./ffmpeg-encoder.ts";

/** A finished temporary file, and the tags that go round it. */
export interface Written {
  path: string;
  head?: Buffer;
  tail?: Buffer;
}

export async function* bytesOf({ path, head, tail }: Written): AsyncGenerator<Uint8Array> {
  if (head) yield head;
  yield* fileChunks(path);
  if (tail) yield tail;
}

export async function writeAudio(job: Job, scratch: Scratch): Promise<Written> {
  const { recording, tags, delivery, layout } = job;
  const { frames } = recording.level;
  const path = scratch.newPath();
  switch (delivery.format) {
    case "wav":
    case "aiff": {
      await withFile(path, async (file) => {
        for await (const piece of job.pcm) writeFileSync(file, piece);
      });
      return delivery.format === "wav"
        ? { path, ...wavWrapping(layout, frames, wavChunks(recording, tags)) }
        : { path, ...aiffWrapping(layout, frames, aiffChunks(recording, tags)) };
    }
    case "flac":
      return await writeFlac(path, job);
    default:
      await encodeWithFfmpeg(path, job, scratch);
      return ["mp3", "aac"].includes(delivery.format) ? { path, ...id3Wrapping(recording, tags) } : { path };
  }
}

async function withFile(path: string, write: (file: number) => Promise<void>): Promise<void> {
  const file = openSync(path, "wx");
  try {
    await write(file);
  } finally {
    closeSync(file);
  }
}

async function writeFlac(path: string, { recording, tags, layout, pcm }: Job): Promise<Written> {
  const encoder = new FlacEncoder(layout);
  await withFile(path, async (file) => {
    for await (const block of inBlocks(pcm, new Uint8Array(FLAC_BLOCK_FRAMES * frameBytes(layout))))
      writeFileSync(file, encoder.encode(block));
  });
  return { path, head: encoder.head(flacBlocks(recording, tags)) };
}
