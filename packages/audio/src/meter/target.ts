import type { Level } from "@karakuri/core/records/level";

export const DEFAULT_TOLERANCE_LU = 1;

/** What a recording must meet. Either may be left out. */
export interface Target {
  /** Integrated loudness, in LUFS. */
  target?: number;
  /** How far the loudness may be from the target, in LU. The default is 1. */
  tolerance?: number;
  /** The highest true peak allowed, in dBTP. */
  maxTruePeak?: number;
}

export function hasTarget({ target, maxTruePeak }: Target): boolean {
  return target !== undefined || maxTruePeak !== undefined;
}

/** Adds the verdict to a level that has its loudness. Silence is under any peak, and at no loudness. */
export function judgeLevel(
  level: Level,
  { target, tolerance = DEFAULT_TOLERANCE_LU, maxTruePeak }: Target,
): Level {
  const { perChannel, ...figures } = level;
  const gainDb = gap(target, level.lufs);
  const headroomDb = gap(maxTruePeak, level.truePeakDb);
  const isOnTarget = gainDb === undefined || (gainDb !== null && Math.abs(gainDb) <= tolerance);
  const pass = isOnTarget && (headroomDb ?? 0) >= 0;
  return { ...figures, targetLufs: target, gainDb, headroomDb, pass, perChannel };
}

/** Undefined where nothing is wanted, and null where nothing was found. */
function gap(wanted: number | undefined, found: number | null | undefined): number | null | undefined {
  if (wanted === undefined) return undefined;
  return typeof found === "number" ? wanted - found : null;
}
