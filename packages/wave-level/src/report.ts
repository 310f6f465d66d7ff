import { fileChecks, levelChecks, presetWarnings } from "@karakuri/audio";
import { type Check, describeCheck, type Level } from "@karakuri/core/records/level";
import type { Mastering } from "@karakuri/core/records/mastering";
import type { Goal } from "./gain/goal.ts";
import { ACCURACY } from "./gain/master.ts";
import type { Take, Track } from "./gain/track.ts";
import { lossesOf } from "./losses.ts";

/** More than this can usually be heard. */
const HEAVY_LIMITING_DB = 6;

/** `album` is the level of all the results together, if there are several. */
export function reportOn(
  { source, delivery, isLossy }: Track,
  take: Take,
  goal: Goal,
  album: Level | undefined,
): Mastering {
  const { recording, mode, gainDb, limitingDb, limitedShare } = take;
  const before = source.recording.level;
  const after = recording.level;
  const rules = {
    ...goal.rules,
    tolerance: goal.rules.tolerance ?? ACCURACY[isLossy ? "lossy" : "lossless"],
  };
  const { lufs, rmsDb } = album ?? after;
  const checks = levelChecks(
    { ...after, lufs, rmsDb, truncated: before.truncated || after.truncated },
    rules,
  );
  return {
    type: "mastering",
    name: source.options.name,
    output: undefined,
    format: delivery.format,
    mode,
    gainDb,
    limitingDb,
    limitedShare,
    targetLufs: rules.target,
    albumLufs: album?.lufs,
    pass: checks.every(({ pass }) => pass),
    checks,
    lost: lossesOf(source.recording, recording, delivery),
    before,
    after,
  };
}

const failed = (checks: Check[]): Check[] => checks.filter(({ pass }) => !pass);

/** What a producer should know of a result, though it is no miss. */
export function warningsOf({ lost, limitingDb, before, after }: Mastering, { rules }: Goal): string[] {
  // Dither and codecs hide flat tops, but do not mend them.
  const faults = [
    ...(before.faults ?? []).filter(({ kind }) => kind === "clipping"),
    ...(after.faults ?? []).filter(({ kind }) => kind !== "clipping"),
  ];
  const heavy = `peaks were limited by up to ${limitingDb.toFixed(1)} dB, which may be heard; a lower --target needs less`;
  return [
    ...(lost.length > 0 ? [`not kept: ${lost.join(", ")}`] : []),
    ...(limitingDb > HEAVY_LIMITING_DB ? [heavy] : []),
    ...failed(fileChecks(after, rules)).map(
      (check) => `${rules.preset} will not take it yet: ${describeCheck(check)}`,
    ),
    ...presetWarnings({ ...after, faults }, rules),
  ];
}

/** Why a result does not pass. */
export function describeMiss({ checks, before }: Mastering, goal: Goal): string {
  if (goal.levelOf(before) === undefined && failed(checks).some(({ value }) => value === null)) {
    return "it has no loudness to set, which takes 400 ms above -70 LUFS at 8 kHz or more; its level is unchanged";
  }
  const isNoisy = failed(checks).some(({ rule }) => rule === "noise-floor");
  const advice = isNoisy ? "; no gain will do, so the noise must be reduced first" : "";
  return `the result misses: ${failed(checks).map(describeCheck).join("; ")}${advice}`;
}

function show(decibels: number | null | undefined): string {
  return typeof decibels === "number" ? decibels.toFixed(1) : "-";
}

/** One line. */
export function describeMastering({
  before,
  after,
  targetLufs,
  mode,
  gainDb,
  limitingDb,
  limitedShare,
}: Mastering): string {
  const figures = (level: Level): string =>
    targetLufs === undefined
      ? `RMS ${show(level.rmsDb)} dBFS, peak ${show(level.peakDb)}`
      : `${show(level.lufs)} LUFS, ${show(level.truePeakDb)} dBTP`;
  if (mode === "copy") return `${figures(after)}; samples kept`;
  const limiting = `, limited by up to ${show(limitingDb)} dB for ${show(100 * limitedShare)}% of the time`;
  return `${figures(before)} to ${figures(after)}; gain ${gainDb > 0 ? "+" : ""}${show(gainDb)} dB${mode === "limit" ? limiting : ""}`;
}
