import * as v from "valibot";
import { nameField } from "../record.ts";

type Described<T> = v.GenericSchema<T>;

const amount = (description: string): Described<number> =>
  v.pipe(v.number(), v.minValue(0), v.description(description));
const numberOrNull = (description: string): Described<number | null> =>
  v.pipe(v.nullable(v.number()), v.description(description));

const magnitudes = {
  rms: amount("Root mean square of the samples, DC included; full scale is 1."),
  peak: amount("The largest magnitude of a sample; full scale is 1."),
  crest: numberOrNull("peak / rms; null for silence."),
  rmsDb: v.optional(numberOrNull("rms in dBFS; null for silence.")),
  peakDb: v.optional(numberOrNull("peak in dBFS; null for silence.")),
  truePeakDb: v.optional(numberOrNull("The peak between samples too, in dBTP; null for silence.")),
};

const channelLevelSchema = v.object(magnitudes);

const count = (description: string): Described<number> =>
  v.pipe(v.number(), v.integer(), v.minValue(1), v.description(description));
const text = (description: string): Described<string> => v.pipe(v.string(), v.description(description));
const flag = (description: string): Described<boolean> => v.pipe(v.boolean(), v.description(description));

/** For each rule: its name in words, its unit, and what a lone number as its limit means. */
const RULES = {
  loudness: ["loudness", "LUFS", ""],
  "true-peak": ["true peak", "dBTP", "at most"],
  rms: ["RMS", "dBFS", ""],
  peak: ["peak", "dBFS", "at most"],
  "noise-floor": ["noise floor", "dBFS", "at most"],
  complete: ["complete", "", ""],
  "sample-rate": ["sample rate", "Hz", ""],
  duration: ["duration", "s", "at most"],
  format: ["format", "", ""],
  bitrate: ["bitrate", "kb/s", "at least"],
  "constant-bitrate": ["constant bitrate", "", ""],
  channels: ["channels", "", ""],
  "head-room-tone": ["room tone at the head", "s", "at most"],
  "tail-room-tone": ["room tone at the tail", "s", ""],
  "dead-channel": ["dead channels", "", ""],
  correlation: ["correlation", "", ""],
} as const;

export const checkSchema = v.object({
  rule: v.picklist(Object.keys(RULES) as (keyof typeof RULES)[]),
  value: v.pipe(v.nullable(v.union([v.number(), v.string(), v.boolean()])), v.description("What was found.")),
  limit: v.pipe(
    v.union([v.number(), v.tuple([v.number(), v.number()]), v.string(), v.boolean()]),
    v.description("What is wanted: a bound, the least and the most, or the one value that passes."),
  ),
  pass: v.boolean(),
});

const faultSchema = v.object({
  kind: v.picklist(["silence", "clipping", "dead-channel", "dc", "correlation"]),
  start: amount("In seconds."),
  end: amount("In seconds."),
  channel: v.optional(count("From 1, where the fault is in one channel.")),
  value: v.optional(
    v.pipe(v.number(), v.description("The DC offset, where full scale is 1, or the correlation.")),
  ),
  count: v.optional(count("How many faults this stands for, if more than one.")),
});

const replayGainSchema = v.object({
  trackGainDb: numberOrNull("To -18 LUFS; null without a loudness."),
  trackPeak: amount("The sample peak; full scale is 1."),
  albumGainDb: numberOrNull("To -18 LUFS, for all the files together."),
  albumPeak: amount("The sample peak of all the files."),
  r128TrackGain: v.optional(
    numberOrNull("Only for Opus: to -23 LUFS, in 256ths of a dB, as its tag has it."),
  ),
  r128AlbumGain: v.optional(numberOrNull("The same for all the files together.")),
  dualMono: flag("Whether this is mono that was taken as played on two speakers."),
});

/** The level of a recording, of one window of it, or of an album. */
export const levelSchema = v.object({
  type: v.literal("level"),
  name: nameField,
  tracks: v.optional(count("Only on an album: how many files it pools.")),
  start: v.optional(amount("Only on a window: when it begins, in seconds.")),
  duration: v.optional(amount("Seconds measured.")),
  channels: count("The number of channels."),
  sampleRate: v.pipe(v.number(), v.minValue(1), v.description("Frames a second.")),
  frames: amount("Samples measured in each channel."),
  ...magnitudes,
  lufs: v.optional(numberOrNull("Integrated loudness (BS.1770); null for silence or less than 400 ms.")),
  loudnessRange: v.optional(numberOrNull("Loudness range in LU; null for silence or less than 3 s.")),
  maxMomentaryLufs: v.optional(numberOrNull("The loudest 400 ms that end in the span measured.")),
  maxShortTermLufs: v.optional(numberOrNull("The loudest 3 s that end in the span measured.")),
  noiseFloorDb: v.optional(numberOrNull("The RMS of the quietest 0.5 s, digital silence left out, in dBFS.")),
  digitalSilenceSeconds: v.optional(amount("How much of it is zeros.")),
  headSeconds: v.optional(amount("The room tone or silence before the first sound above -45 dBFS.")),
  tailSeconds: v.optional(amount("The same after the last.")),
  correlation: v.optional(numberOrNull("Of left and right, from -1 to 1; null if either is dead.")),
  monoLossLu: v.optional(
    numberOrNull("The loudness lost when stereo is mixed to mono; null if none is left."),
  ),
  faults: v.optional(v.pipe(v.array(faultSchema), v.description("What a listener would notice."))),
  codec: v.optional(text("pcm, or ffmpeg's name for the codec.")),
  bitrate: v.optional(amount("Of a lossy codec, in kb/s.")),
  constantBitrate: v.optional(flag("Only for MP3.")),
  decoder: v.optional(text("built-in or ffmpeg.")),
  track: v.optional(count("Which audio track ffmpeg decoded, from 1.")),
  truncated: v.optional(flag("Present if the file is cut short, or a part of it could not be decoded.")),
  replayGain: v.optional(replayGainSchema),
  preset: v.optional(text("The preset that it was checked against.")),
  targetLufs: v.optional(v.pipe(v.number(), v.description("The loudness asked for."))),
  gainDb: v.optional(numberOrNull("The gain that brings lufs to the target; null without a loudness.")),
  headroomDb: v.optional(numberOrNull("The most gain that keeps the true peak within its limit.")),
  pass: v.optional(flag("Whether it passes every check.")),
  checks: v.optional(v.pipe(v.array(checkSchema), v.description("Each rule that was asked for."))),
  perChannel: v.pipe(v.array(channelLevelSchema), v.description("Each channel, in the file's order.")),
});

export type Level = v.InferOutput<typeof levelSchema>;
export type ChannelLevel = v.InferOutput<typeof channelLevelSchema>;
export type Check = v.InferOutput<typeof checkSchema>;
export type Fault = v.InferOutput<typeof faultSchema>;

const rounded = (value: number, decimals = 2): string => String(Number(value.toFixed(decimals)));

/** A failed check in words: `true peak 0.4 dBTP, wanted at most -1`. */
export function describeCheck({ rule, value, limit }: Check): string {
  if (rule === "complete") return "not complete: the file is cut short or damaged";
  const [name, unit, bound] = RULES[rule];
  if (typeof limit === "boolean") return `no ${name}`;
  const show = (figure: number | string | boolean): string =>
    typeof figure === "number" ? rounded(figure) : `${figure}`;
  const found = value === null ? "none" : `${show(value)} ${unit}`.trim();
  return `${name} ${found}, wanted ${Array.isArray(limit) ? limit.map(show).join(" to ") : `${bound} ${show(limit)}`.trim()}`;
}

function clock(seconds: number): string {
  const tenths = Math.round(10 * seconds);
  return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, "0")}`;
}

/** A fault in words: `clipping at 1:02.5`. */
export function describeFault({ kind, start, end, channel, value = 0, count }: Fault): string {
  if (kind === "dead-channel") return `channel ${channel} is dead`;
  if (kind === "dc") return `DC offset of ${rounded(100 * value, 1)}% in channel ${channel}`;
  if (kind === "correlation") return `correlation of ${rounded(value)}: the channels cancel in mono`;
  const when = clock(start) === clock(end) ? `at ${clock(start)}` : `from ${clock(start)} to ${clock(end)}`;
  return `${kind} ${when}${count ? ` (${count} times)` : ""}`;
}
