import { InputError, quote } from "@karakuri/core";

export const DEFAULT_TOLERANCE_LU = 1;

type Range = [least: number, most: number];

/** What a delivery must meet. Levels are in LUFS, LU, dBTP and dBFS, and times in seconds. */
export interface Rules {
  preset?: PresetName;
  target?: number;
  tolerance?: number;
  maxTruePeak?: number;
  /** A lower limit of true peak, for what is louder than this. */
  whenLouder?: { lufs: number; maxTruePeak: number };
  rms?: Range;
  maxPeak?: number;
  maxNoiseFloor?: number;
  sampleRate?: number;
  maxDuration?: number;
  /** Asks for MP3 at a constant bitrate of at least this many kb/s. */
  minMp3Bitrate?: number;
  /** Asks that all files be mono, or all stereo. */
  hasUniformChannels?: boolean;
  /** At each end. */
  roomTone?: Range;
}

export const PRESET_NAMES = ["apple", "spotify", "ebu", "atsc", "acx"] as const;
type PresetName = (typeof PRESET_NAMES)[number];

/** wave-rms's README says where each figure comes from. */
const PRESETS: Record<PresetName, Rules> = {
  apple: { target: -16, tolerance: 1, maxTruePeak: -1 },
  spotify: { target: -14, tolerance: 1, maxTruePeak: -1, whenLouder: { lufs: -14, maxTruePeak: -2 } },
  ebu: { target: -23, tolerance: 0.2, maxTruePeak: -1 },
  atsc: { target: -24, tolerance: 2, maxTruePeak: -2 },
  acx: {
    rms: [-23, -18],
    maxPeak: -3,
    maxNoiseFloor: -60,
    sampleRate: 44100,
    maxDuration: 120 * 60,
    minMp3Bitrate: 192,
    hasUniformChannels: true,
    roomTone: [1, 5],
  },
};

/** What a recording must meet. Any may be left out. */
export interface Target {
  /** A platform's rules. The other fields override them. */
  preset?: PresetName;
  /** Integrated loudness, in LUFS. */
  target?: number;
  /** How far the loudness may be from the target, in LU. */
  tolerance?: number;
  /** The highest true peak allowed, in dBTP. */
  maxTruePeak?: number;
}

/** Undefined if nothing is asked. */
export function rulesFor({ preset, target, tolerance, maxTruePeak }: Target): Rules | undefined {
  if (preset === undefined && target === undefined && maxTruePeak === undefined) return undefined;
  if (preset !== undefined && !PRESET_NAMES.includes(preset)) {
    throw new InputError(`the preset is ${quote(preset)}; expected one of ${PRESET_NAMES.join(", ")}`);
  }
  const base = preset ? PRESETS[preset] : {};
  return {
    ...base,
    preset,
    target: target ?? base.target,
    tolerance: tolerance ?? base.tolerance,
    ...(maxTruePeak === undefined ? {} : { maxTruePeak, whenLouder: undefined }),
  };
}

/** Loudness is compared as meters show it, to a tenth. */
export function truePeakLimit(
  { maxTruePeak, whenLouder }: Rules,
  lufs: number | null | undefined,
): number | undefined {
  const isLouder = whenLouder && typeof lufs === "number" && Math.round(10 * lufs) > 10 * whenLouder.lufs;
  return isLouder ? whenLouder.maxTruePeak : maxTruePeak;
}
