import { Album } from "@karakuri/audio";
import type { Goal } from "./goal.ts";
import type { Track } from "./track.ts";

const MAX_REHEARSALS = 10;
/** A step this small is taken on trust: it leaves a small part of itself as the error. */
const TRUSTED_STEP_DB = { guessed: 0.04, measured: 0.15 };
const FIRST_SLOPE = 0.7;
const MIN_SLOPE = 0.05;
const MAX_STEP_DB = 12;
/** A gentle limiter that costs more loudness than this is holding down more than peaks, so a fast one takes over. */
const MAX_GENTLE_EXTRA_DB = 3;
/** Where the level is out of reach, this much more of a miss is taken for less limiting. */
const FORGONE_DB = 0.5;
/** How far past plain gain the search goes. By then nothing is left of the sound to make louder. */
const MAX_EXTRA_DB = 30;

/** Finds the gain that gives a level. Limiting costs loudness, so that takes the secant method. */
export class GainSearch {
  /** Whether the last level asked for was more than limiting can give. */
  isOutOfReach = false;
  private readonly tracks: Track[];
  private readonly goal: Goal;
  private readonly sourceLevel: number;
  /** What the last search needed beyond plain gain, and the decibels of level that one of gain then gave. */
  private extra = 0;
  private slope: number | undefined;

  constructor(tracks: Track[], goal: Goal, sourceLevel: number) {
    this.tracks = tracks;
    this.goal = goal;
    this.sourceLevel = sourceLevel;
  }

  async gainFor(level: number, mayLimit: boolean): Promise<number> {
    const plain = level - this.sourceLevel;
    for (const track of this.tracks)
      if (!mayLimit || plain <= track.maxPlainGain) await track.inspectPeaks(plain);
    const most = Math.min(...this.tracks.map((track) => track.maxPlainGain));
    this.isOutOfReach = plain > most && !mayLimit;
    if (plain <= most || !mayLimit) return Math.min(plain, most);
    const gain = await this.search(level, plain);
    this.extra = gain - plain;
    return gain;
  }

  private async search(wanted: number, plain: number): Promise<number> {
    let tried: { gain: number; level: number }[] = [];
    for (let gain = plain + this.extra; tried.length < MAX_REHEARSALS; ) {
      const level = await this.rehearse(gain);
      const last = tried.at(-1);
      tried.push({ gain, level });
      if (last) this.slope = Math.max(MIN_SLOPE, (level - last.level) / (gain - last.gain));
      const step = Math.max(
        -MAX_STEP_DB,
        Math.min(MAX_STEP_DB, (wanted - level) / (this.slope ?? FIRST_SLOPE)),
      );
      if (Math.abs(wanted - level) < TRUSTED_STEP_DB[last ? "measured" : "guessed"]) return gain + step;
      if (gain >= plain + MAX_EXTRA_DB && step > 0) break;
      gain = Math.min(gain + step, plain + MAX_EXTRA_DB);
      if (gain > plain + MAX_GENTLE_EXTRA_DB && this.speedUp()) tried = [];
    }
    const miss = ({ level }: (typeof tried)[number]): number => Math.abs(wanted - level);
    const closest = Math.min(...tried.map(miss));
    this.isOutOfReach = closest > TRUSTED_STEP_DB.measured;
    const accepted = closest + (closest > FORGONE_DB ? FORGONE_DB : 0);
    return Math.min(...tried.filter((one) => miss(one) <= accepted).map(({ gain }) => gain));
  }

  /** Returns false if the limiters were fast already. */
  private speedUp(): boolean {
    const gentle = this.tracks.filter((track) => track.limiterSpeed === "gentle");
    for (const track of gentle) track.limiterSpeed = "fast";
    return gentle.length > 0;
  }

  private async rehearse(gain: number): Promise<number> {
    const album = new Album();
    for (const track of this.tracks) album.add(await track.rehearse(gain));
    return this.goal.levelOf(album.level()) ?? this.sourceLevel + gain;
  }
}
