import { type Rules, rulesFor, type Target, truePeakLimit } from "@karakuri/audio";
import { InputError } from "@karakuri/core";
import type { Level } from "@karakuri/core/records/level";

export const DEFAULT_TARGET_LUFS = -16;
export const DEFAULT_CEILING_DBTP = -1;
/** Kept under a limit of noise, since an encoder moves the floor a little. */
const NOISE_MARGIN_DB = 0.2;
/** Kept inside a range of RMS, for rounding. */
const RMS_MARGIN_DB = 0.03;

/** What the rules ask of a gain: a level to aim at, and the limits on the way there. */
export class Goal {
  readonly rules: Rules;
  /** In LUFS or, for rules that give only a range of RMS, its middle in dBFS. */
  readonly aim: number;

  constructor({ preset, target, tolerance, maxTruePeak }: Target) {
    const defaults = preset
      ? {}
      : { target: target ?? DEFAULT_TARGET_LUFS, maxTruePeak: maxTruePeak ?? DEFAULT_CEILING_DBTP };
    this.rules = rulesFor({ preset, target, tolerance, maxTruePeak, ...defaults }) ?? {};
    const [least, most] = this.rules.rms ?? [];
    this.aim = this.rules.target ?? (Number(least) + Number(most)) / 2;
    if (!(this.aim >= -70 && this.aim <= 0 && this.ceiling(this.aim) <= 0)) {
      throw new InputError("expected a target from -70 to 0 LUFS, and a ceiling of at most 0 dBTP");
    }
  }

  /** A recording's level in the unit of `aim`. Undefined for silence. */
  levelOf({ lufs, rmsDb }: Level): number | undefined {
    return (this.rules.target === undefined ? rmsDb : lufs) ?? undefined;
  }

  /** The lower of the limits of true peak and sample peak, for a result of this loudness. */
  ceiling(lufs: Level["lufs"]): number {
    return Math.min(truePeakLimit(this.rules, lufs) ?? Infinity, this.rules.maxPeak ?? Infinity);
  }

  /** The gain that would bring a recording's peaks to their limits, were it then of this loudness. */
  headroom({ truePeakDb, peakDb }: Level, lufs: Level["lufs"]): number {
    return Math.min(
      (truePeakLimit(this.rules, lufs) ?? Infinity) - (truePeakDb ?? -Infinity),
      (this.rules.maxPeak ?? Infinity) - (peakDb ?? -Infinity),
    );
  }

  /** The most gain that keeps the noise under its limit. Undefined if that would leave the RMS too low. */
  noiseRoom({ noiseFloorDb, rmsDb }: Level): number | undefined {
    const room = (this.rules.maxNoiseFloor ?? Infinity) - (noiseFloorDb ?? -Infinity);
    const least = (this.rules.rms?.[0] ?? -Infinity) - (rmsDb ?? 0) + RMS_MARGIN_DB;
    return room >= least ? Math.max(least, room - NOISE_MARGIN_DB) : undefined;
  }
}
