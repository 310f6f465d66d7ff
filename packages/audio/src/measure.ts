import type { Level } from "@karakuri/core/records/level";
import type { ByteSource } from "./bytes/byte-reader.ts";
import { fileChecks, judgeLevel, levelChecks, presetWarnings } from "./checks/judge.ts";
import { rulesFor, type Target } from "./checks/presets.ts";
import { DecodeLog, type TagBlock, type Warn } from "./decode/log.ts";
import { type OpenAudio, type OpenOptions, openAudio } from "./decode/open.ts";
import { Meter, type MeterOptions, type Span } from "./meter/meter.ts";
import { MIN_LOUDNESS_RATE } from "./meter/weighting.ts";
import { type Layout, speakersOf } from "./pcm.ts";

export interface MeasureOptions extends OpenOptions, MeterOptions, Target {
  /** The channels of the first file of a set, for a preset that wants the same in all. */
  setChannels?: number;
  /** Told of damage that did not stop the measurement, and of faults that a preset lets pass. */
  onWarning?: Warn;
}

/** A whole file, or its pieces as a stream gives them. A piece must not change once it is given. */
export type Audio = Uint8Array | ByteSource;

/** A measured recording or window, and the file that it is of. */
export interface Recording extends Span, Pick<OpenAudio, "layout" | "encoding" | "probe"> {
  /** Empty unless `keepTags` was given. */
  tags: TagBlock[];
}

/** Yields each `window` as soon as it is complete; with no window, the whole. */
export async function* measureSpans(
  audio: Audio,
  options: MeasureOptions & { keepTags?: boolean },
): AsyncGenerator<Recording> {
  const log = new DecodeLog(options.onWarning, options.keepTags);
  const rules = rulesFor(options);
  const faults = options.faults || options.preset !== undefined;
  const loudness = options.loudness || options.dualMono || faults || rules !== undefined;
  const stream = await openAudio(audio instanceof Uint8Array ? [audio] : audio, options, log);
  const { layout, encoding, probe } = stream;

  function recording(span: Span): Recording {
    const { perChannel, ...figures } = span.level;
    const source = options.window === undefined ? sourceFields(stream) : {};
    let level: Level = { ...figures, ...source, truncated: log.isTruncated || undefined, perChannel };
    if (rules) {
      level = judgeLevel(level, rules, [
        ...levelChecks(level, rules),
        ...fileChecks(level, rules, options.setChannels),
      ]);
      for (const warning of presetWarnings(level, rules)) log.warn(warning);
    }
    return { ...span, level, layout, encoding, probe, tags: log.tags };
  }

  try {
    if (loudness) warnOfLayout(layout, log.warn);
    const meter = new Meter(layout, { ...options, loudness, faults });
    for await (const chunk of stream.chunks) {
      for (const span of meter.push(chunk)) yield recording(span);
    }
    const last = meter.finish();
    // Audio that ends with a window leaves an empty one, which is news only if the file is cut short.
    if (last.level.frames > 0 || !last.level.start || log.isTruncated) yield recording(last);
  } finally {
    await stream.close();
  }
}

function sourceFields({ encoding, probe }: OpenAudio): Partial<Level> {
  const { codec, bitrate, constantBitrate } = encoding;
  return { codec, bitrate, constantBitrate, decoder: probe ? "ffmpeg" : "built-in", track: probe?.track };
}

function warnOfLayout(layout: Layout, warn: Warn): void {
  if (layout.sampleRate < MIN_LOUDNESS_RATE) {
    warn(`no loudness at ${layout.sampleRate} Hz; it needs at least ${MIN_LOUDNESS_RATE}`);
  } else if (layout.channels > 3 && speakersOf(layout) === 0) {
    warn(`the speakers of its ${layout.channels} channels are not stated, so all count alike, even an LFE`);
  }
}

export async function measureRecording(
  audio: Audio,
  options: Omit<MeasureOptions, "window"> & { keepTags?: boolean },
): Promise<Recording> {
  const recordings: Recording[] = [];
  for await (const whole of measureSpans(audio, { ...options, window: undefined })) recordings.push(whole);
  return recordings[0];
}

/** Yields the level of each `window` as soon as it is complete; with no window, that of the whole. */
export async function* measureWindows(audio: Audio, options: MeasureOptions = {}): AsyncGenerator<Level> {
  for await (const { level } of measureSpans(audio, options)) yield level;
}

/** Measures a sound file or raw PCM, in constant memory. */
export async function measureLevel(
  audio: Audio,
  options: Omit<MeasureOptions, "window"> = {},
): Promise<Level> {
  return (await measureRecording(audio, options)).level;
}
