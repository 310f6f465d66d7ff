import type { Level } from "@karakuri/core/records/level";
import { LoudnessBlocks } from "./meter/loudness.ts";
import type { Span } from "./meter/meter.ts";
import { channelLevel, combine, noTotals, type Totals } from "./meter/totals.ts";

/** Recordings taken as one programme. Their blocks pass one gate, which a mean of their loudnesses would not do. */
export class Album {
  private readonly blocks = new LoudnessBlocks();
  private readonly totals: Totals[] = [];
  private readonly levels: Level[] = [];

  static of(tracks: Span[]): Album {
    const album = new Album();
    for (const track of tracks) album.add(track);
    return album;
  }

  add({ level, totals, blocks }: Span): void {
    this.levels.push(level);
    this.blocks.pool(blocks);
    for (const [i, total] of totals.entries()) this.totals[i] = combine(this.totals[i] ?? noTotals(), total);
  }

  /** It has the most channels and the highest rate of any track. */
  level(): Level {
    const { levels, totals } = this;
    const duration = levels.reduce((sum, level) => sum + level.frames / level.sampleRate, 0);
    const sampleRate = Math.max(...levels.map((level) => level.sampleRate));
    return {
      type: "level",
      name: "album",
      tracks: levels.length,
      duration,
      channels: totals.length,
      sampleRate,
      frames: Math.round(duration * sampleRate),
      ...channelLevel(totals.reduce(combine), true),
      ...this.blocks.figures(),
      truncated: levels.some((level) => level.truncated) || undefined,
      perChannel: totals.map((total) => channelLevel(total, true)),
    };
  }
}
