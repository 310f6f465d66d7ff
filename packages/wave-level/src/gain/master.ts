import { Album, type Recording, type Scratch, type Target } from "@karakuri/audio";
import type { Level } from "@karakuri/core/records/level";
import type { DeliveryOptions } from "../output/delivery.ts";
import { GainSearch } from "./gain-search.ts";
import type { Goal } from "./goal.ts";
import type { Take, Track } from "./track.ts";

/** What is promised, in LU. A source that is as close as lossless output would be is left alone. */
export const ACCURACY = { lossless: 0.1, lossy: 0.2 };
/** What is close enough not to encode again. Other meters may differ by the rest of the promise. */
const CLOSE_ENOUGH = { lossless: 0.05, lossy: 0.12 };
const MAX_ENCODINGS = 3;

export interface MasterOptions extends Target, DeliveryOptions {
  /** With false, the gain stops where the peaks meet the ceiling. */
  limit?: boolean;
}

/** A take of each track, all at one gain. */
interface Attempt {
  takes: Take[];
  /** How far the highest peak is over the ceiling, or 0. */
  excess: number;
  /** The change of level that is still wanted. */
  error: number;
}

export function pooled(recordings: Recording[]): Level {
  return Album.of(recordings).level();
}

/** The way to the aim, or as far as the noise lets it go. Undefined for silence. */
function wantedChange(recordings: Recording[], goal: Goal): number | undefined {
  const level = goal.levelOf(pooled(recordings));
  if (level === undefined) return undefined;
  return Math.min(goal.aim - level, ...recordings.map((one) => goal.noiseRoom(one.level) ?? Infinity));
}

function excessOf(recordings: Recording[], goal: Goal): number {
  return Math.max(0, ...recordings.map(({ level }) => -goal.headroom(level, level.lufs)));
}

async function encodeAll(
  tracks: Track[],
  gain: number | undefined,
  goal: Goal,
  scratch: Scratch,
): Promise<Attempt> {
  const takes = [];
  for (const track of tracks) {
    const isSpared = gain === undefined && track.isLossy && track.isDeliverable;
    takes.push(isSpared ? track.untouched() : await track.encode(gain, scratch));
  }
  const recordings = takes.map(({ recording }) => recording);
  return { takes, excess: excessOf(recordings, goal), error: wantedChange(recordings, goal) ?? 0 };
}

/** Gives all the tracks one gain. What is written is measured, and written again from the source if it misses. */
export async function master(
  tracks: Track[],
  goal: Goal,
  options: MasterOptions,
  scratch: Scratch,
): Promise<Take[]> {
  const sources = tracks.map(({ source }) => source.recording);
  const sourceLevel = goal.levelOf(pooled(sources));
  const change = wantedChange(sources, goal);
  if (sourceLevel === undefined || change === undefined)
    return (await encodeAll(tracks, undefined, goal, scratch)).takes;

  const tolerance = goal.rules.tolerance ?? Infinity;
  const closeEnough = Math.min(
    tolerance,
    CLOSE_ENOUGH[tracks.some((track) => track.isLossy) ? "lossy" : "lossless"],
  );
  const isRight = ({ excess, error }: Omit<Attempt, "takes">): boolean =>
    excess === 0 && Math.abs(error) <= Math.min(tolerance, ACCURACY.lossless);
  const canKeep = tracks.every((track) => !track.isLossy || track.isDeliverable);
  if (canKeep && isRight({ excess: excessOf(sources, goal), error: change })) {
    const kept = await encodeAll(tracks, undefined, goal, scratch);
    if (isRight(kept)) return kept.takes;
  }

  const search = new GainSearch(tracks, goal, sourceLevel);
  let best: Attempt | undefined;
  for (let count = 0, level = sourceLevel + change; ; count++) {
    const attempt = await encodeAll(
      tracks,
      await search.gainFor(level, options.limit !== false),
      goal,
      scratch,
    );
    best = keepBetter(attempt, best, scratch);
    const isDone =
      attempt.excess === 0 &&
      (Math.abs(attempt.error) <= closeEnough || (search.isOutOfReach && attempt.error > 0));
    if (isDone || count + 1 === MAX_ENCODINGS) return best.takes;
    for (const [i, track] of tracks.entries()) track.learnFrom(attempt.takes[i], count);
    level += attempt.error;
  }
}

/** The ceiling matters before the level. The other's files are removed. */
function keepBetter(attempt: Attempt, best: Attempt | undefined, scratch: Scratch): Attempt {
  if (!best) return attempt;
  const isBetter = (attempt.excess - best.excess || Math.abs(attempt.error) - Math.abs(best.error)) < 0;
  for (const { written } of (isBetter ? best : attempt).takes) scratch.discard(written.path);
  return isBetter ? attempt : best;
}
