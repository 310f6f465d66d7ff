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

/** The level of a recording, or of one window of it. */
export const levelSchema = v.object({
  type: v.literal("level"),
  name: nameField,
  start: v.optional(amount("Only on a window: when it begins, in seconds.")),
  duration: v.optional(amount("Seconds measured.")),
  channels: v.pipe(v.number(), v.integer(), v.minValue(1), v.description("The number of channels.")),
  sampleRate: v.pipe(v.number(), v.minValue(1), v.description("Frames a second.")),
  frames: amount("Samples measured in each channel."),
  ...magnitudes,
  lufs: v.optional(numberOrNull("Integrated loudness (BS.1770); null for silence or less than 400 ms.")),
  loudnessRange: v.optional(numberOrNull("Loudness range in LU; null for silence or less than 3 s.")),
  maxMomentaryLufs: v.optional(numberOrNull("The loudest 400 ms that end in the span measured.")),
  maxShortTermLufs: v.optional(numberOrNull("The loudest 3 s that end in the span measured.")),
  targetLufs: v.optional(v.pipe(v.number(), v.description("The loudness asked for."))),
  gainDb: v.optional(numberOrNull("The gain that brings lufs to the target; null without a loudness.")),
  headroomDb: v.optional(numberOrNull("The most gain that keeps the true peak within its limit.")),
  pass: v.optional(v.pipe(v.boolean(), v.description("Whether loudness and true peak are as asked."))),
  perChannel: v.pipe(v.array(channelLevelSchema), v.description("Each channel, in the file's order.")),
});

export type Level = v.InferOutput<typeof levelSchema>;
export type ChannelLevel = v.InferOutput<typeof channelLevelSchema>;
