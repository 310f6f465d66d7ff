import type { Level } from "@karakuri/core/records/level";
import { ByteReader, type ByteSource } from "../bytes/byte-reader.ts";
import { type Container, openAudio } from "../decode/open.ts";
import type { RawLayout } from "../decode/pcm/raw.ts";
import type { Warn } from "../pcm.ts";
import { Meter, type MeterOptions } from "./meter.ts";
import { hasTarget, judgeLevel, type Target } from "./target.ts";
import { MIN_LOUDNESS_RATE } from "./weighting.ts";

export interface MeasureOptions extends MeterOptions, Target {
  /** A container, or the layout of raw PCM. The default is to tell from the content. */
  format?: Container | RawLayout;
  /** Told of damage that did not stop the measurement. */
  onWarning?: Warn;
}

/** A whole file, or its pieces as a stream gives them. A piece must not change once it is given. */
export type Audio = Uint8Array | ByteSource;

/** Yields the level of each `window` as soon as it is complete; with no window, that of the whole. */
export async function* measureWindows(audio: Audio, options: MeasureOptions = {}): AsyncGenerator<Level> {
  const { format, onWarning: warn = (): void => {} } = options;
  const isJudged = hasTarget(options);
  const loudness = options.loudness || options.dualMono || isJudged;
  const judged = (level: Level): Level => (isJudged ? judgeLevel(level, options) : level);
  const reader = new ByteReader(audio instanceof Uint8Array ? [audio] : audio);
  try {
    const { layout, chunks } = await openAudio(reader, format, warn);
    if (loudness && layout.sampleRate < MIN_LOUDNESS_RATE) {
      warn(`no loudness at ${layout.sampleRate} Hz; it needs at least ${MIN_LOUDNESS_RATE}`);
    }
    const meter = new Meter(layout, { ...options, loudness });
    for await (const chunk of chunks) {
      for (const level of meter.push(chunk)) yield judged(level);
    }
    const last = meter.finish();
    if (last) yield judged(last);
  } finally {
    await reader.close();
  }
}

/** Measures WAV, FLAC, MP3, Ogg Vorbis, Opus or raw PCM, in constant memory. */
export async function measureLevel(
  audio: Audio,
  options: Omit<MeasureOptions, "window"> = {},
): Promise<Level> {
  const levels: Level[] = [];
  for await (const level of measureWindows(audio, { ...options, window: undefined })) levels.push(level);
  return levels[0];
}
