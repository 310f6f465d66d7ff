import {
  Album,
  type Audio,
  judgeLevel,
  levelChecks,
  type MeasureOptions,
  measureSpans,
  rulesFor,
} from "@karakuri/audio";
import type { Level } from "@karakuri/core/records/level";

const REPLAY_GAIN_LUFS = -18;
const R128_LUFS = -23;
/** Opus's gain tags are whole numbers of these to a decibel (RFC 7845, section 5.2.1). */
const R128_STEPS = 256;

export interface SetOptions extends MeasureOptions {
  /** Adds a last record, for all the files as one programme. */
  album?: boolean;
  /** Adds each file's track and album gain. The records then wait for the last file. */
  replaygain?: boolean;
}

/** Measures files in turn, and then says what depends on them all. */
export class FileSet {
  private readonly options: SetOptions;
  private readonly album = new Album();
  private readonly waiting: Level[] = [];
  private setChannels: number | undefined;

  constructor(options: SetOptions) {
    this.options = { ...options, loudness: options.loudness || options.album || options.replaygain };
  }

  /** Yields those of a file's records that need not wait. */
  async *measure(audio: Audio, name: string | undefined, own: MeasureOptions = {}): AsyncGenerator<Level> {
    const { options, setChannels } = this;
    for await (const span of measureSpans(audio, { ...options, ...own, setChannels })) {
      const level = { ...span.level, name };
      this.setChannels ??= level.channels;
      if (options.album || options.replaygain) this.album.add(span);
      if (options.replaygain) this.waiting.push(level);
      else yield level;
    }
  }

  /** The remaining records. If a file could not be read, they lack the album's figures, which would be wrong. */
  finish(isWhole: boolean): Level[] {
    const { options, waiting } = this;
    if (!isWhole || !(options.album || options.replaygain)) return waiting;
    const pooled = this.album.level();
    const rules = rulesFor(options);
    const album = rules
      ? judgeLevel(pooled, rules, levelChecks(pooled, { ...rules, maxNoiseFloor: undefined }))
      : pooled;
    const levels = options.album ? [...waiting, album] : waiting;
    return options.replaygain
      ? levels.map((level) => withReplayGain(level, album, options.dualMono ?? false))
      : levels;
  }
}

function withReplayGain(level: Level, album: Level, dualMono: boolean): Level {
  const gainDb = ({ lufs }: Level): number | null =>
    typeof lufs === "number" ? REPLAY_GAIN_LUFS - lufs : null;
  const r128Gain = ({ lufs }: Level): number | null =>
    typeof lufs === "number" ? Math.round(R128_STEPS * (R128_LUFS - lufs)) : null;
  const { perChannel, ...figures } = level;
  const replayGain = {
    trackGainDb: gainDb(level),
    trackPeak: level.peak,
    albumGainDb: gainDb(album),
    albumPeak: album.peak,
    ...(level.codec === "opus" && { r128TrackGain: r128Gain(level), r128AlbumGain: r128Gain(album) }),
    dualMono: dualMono && level.channels === 1,
  };
  return { ...figures, replayGain, perChannel };
}

/** A level for each file, and after them what `album` and `replaygain` add. */
export async function measureSet(
  files: Audio[],
  options: Omit<SetOptions, "window" | "path"> = {},
): Promise<Level[]> {
  const set = new FileSet(options);
  const levels: Level[] = [];
  for (const file of files) for await (const level of set.measure(file, undefined)) levels.push(level);
  return [...levels, ...set.finish(files.length > 0)];
}
