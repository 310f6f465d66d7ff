import type { ChannelLevel, Level } from "@karakuri/core/records/level";
import { extent } from "../../drawing/shapes.ts";

/** Levels in dB. Silence stands at `SILENCE_DB`; what was not measured is undefined. */
export interface Reading {
  rms: number;
  peak: number;
  truePeak?: number;
  lufs?: number;
}

const SILENCE_DB = -200;
const RANGE_DB = { least: 40, most: 90 };

const decibels = (amount: number): number => Math.max(20 * Math.log10(amount), SILENCE_DB);

export function showDb(db: number): string {
  return db === SILENCE_DB ? "−∞" : `${db > 0 ? "+" : ""}${db.toFixed(1).replace("-", "−")}`;
}

export function readingOf({ rms, peak, truePeakDb, lufs }: ChannelLevel & Pick<Level, "lufs">): Reading {
  return {
    rms: decibels(rms),
    peak: decibels(peak),
    truePeak: truePeakDb ?? undefined,
    lufs: lufs ?? undefined,
  };
}

/** From a round value below the quietest reading or mark up to full scale, or past it if anything is. */
export function rangeOf(readings: Reading[], marks: number[] = []): [number, number] {
  const values = readings.flatMap(({ rms, peak, truePeak = peak, lufs = rms }) => [
    rms,
    peak,
    truePeak,
    lufs,
  ]);
  const [least, most] = extent([...values, ...marks, 0].filter((db) => db > SILENCE_DB));
  const depth = -10 * Math.floor(least / 10 - 0.3);
  return [-Math.min(Math.max(depth, RANGE_DB.least), RANGE_DB.most), Math.ceil(most)];
}
