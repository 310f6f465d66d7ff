import * as v from "valibot";
import { nameField, stoppedField } from "../record.ts";

const figure = (description: string): v.GenericSchema<number> =>
  v.pipe(v.number(), v.description(description));

/** One period of a tone: the sum over k of `amplitudes[k - 1] * sin(k t + phases[k - 1])`. */
export const spectrumSchema = v.object({
  type: v.literal("spectrum"),
  name: nameField,
  shape: v.optional(v.pipe(v.string(), v.description("The named shape that gave the amplitudes."))),
  harmonics: figure("The highest harmonic: the length of amplitudes and phases."),
  rms: figure("RMS of the wave when its continuous peak is scaled to 1."),
  crest: figure("The crest factor: 1 / rms."),
  peak: figure("The continuous peak of the wave, with the amplitudes as they stand."),
  plainRms: figure("rms of the plain shape."),
  gainDb: figure("How much louder than the plain shape the wave is, at the same peak."),
  stopped: v.optional(stoppedField),
  amplitudes: v.pipe(
    v.array(v.pipe(v.number(), v.minValue(0))),
    v.minLength(1),
    v.description("The amplitude of each harmonic, from the first."),
  ),
  phases: v.pipe(v.array(v.number()), v.description("The phase of each harmonic's sine, in radians.")),
  plainPhases: v.optional(
    v.pipe(v.array(v.number()), v.description("The plain shape's phases; left out when all are 0.")),
  ),
});

export type Spectrum = v.InferOutput<typeof spectrumSchema>;
