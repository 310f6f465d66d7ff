import {
  CONTAINERS,
  DEFAULT_TOLERANCE_LU,
  MAX_CHANNELS,
  type MeasureOptions,
  PRESET_NAMES,
  rulesFor,
  SAMPLE_FORMATS,
} from "@karakuri/audio";
import { type OptionValues, option, tableOptions } from "@karakuri/cli";
import { InputError } from "@karakuri/core";
import { MAX_HARMONICS, SHAPES } from "./phases/shapes.ts";
import { DEFAULT_TONE, MAX_TONE_RATE, TONE_BITS } from "./tone/plan.ts";

export const DEFAULT_HARMONICS = 25;

const measuring = {
  loudness: option.flag("Add loudness, its range and true peak (BS.1770)"),
  preset: option.choice("Check against a platform's rules; status 1 on a miss", PRESET_NAMES),
  target: option.number("Check the loudness; status 1 on a miss", { placeholder: "LUFS", min: -70, max: 0 }),
  tolerance: option.number(`How far from --target passes (default ${DEFAULT_TOLERANCE_LU})`, {
    placeholder: "LU",
    min: 0,
  }),
  maxTruePeak: option.number("The highest true peak that passes", { placeholder: "DBTP" }),
  faults: option.flag("List silences, clipping, dead channels, DC and reversed polarity"),
  album: option.flag("Add a result for all the files as one programme"),
  replaygain: option.flag("Add each file's track and album gain"),
  dualMono: option.flag("Take mono as played on two speakers: +3 LU"),
  window: option.number("Give a result for each window as it ends", { placeholder: "SECONDS", above: 0 }),
  track: option.integer("Which audio track of a video to read", { min: 1 }),
  inputFormat: option.choice("Read the audio as", [...CONTAINERS, "raw"]),
  sampleFormat: option.choice("The samples of raw PCM", SAMPLE_FORMATS),
  channels: option.integer("The channels of raw PCM", { min: 1, max: MAX_CHANNELS }),
};

const designing = {
  maximize: option.flag("Choose phases for a list of amplitudes, or --shape"),
  shape: option.choice("A spectrum in place of a list", SHAPES),
  harmonics: option.integer(`The highest harmonic of --shape (default ${DEFAULT_HARMONICS})`, {
    min: 1,
    max: MAX_HARMONICS,
  }),
  plain: option.flag("Keep the plain shape's phases, to compare"),
  frequency: option.number(`The tone's pitch (default ${DEFAULT_TONE.frequency}, or lower to fit)`, {
    placeholder: "HZ",
    above: 0,
  }),
  duration: option.number(`The tone's length, to whole periods (default ${DEFAULT_TONE.duration})`, {
    placeholder: "SECONDS",
    above: 0,
  }),
  bits: option.choice(`The tone's samples (default ${DEFAULT_TONE.bits})`, TONE_BITS),
  ...tableOptions,
};

export const options = {
  ...measuring,
  rate: option.integer(`The sample rate of raw PCM or the tone (${DEFAULT_TONE.sampleRate})`, {
    placeholder: "HZ",
    min: 1,
    max: MAX_TONE_RATE,
  }),
  ...designing,
};

export type Options = OptionValues<typeof options>;

export function isDesigning({ maximize, shape, plain }: Options): boolean {
  return maximize || plain || shape !== undefined;
}

/** Refuses an option that would have no effect, since its user expects one. */
export function checkOptions(values: Options, outputFormat: string): void {
  const refuse = (keys: string[], reason: string): void => {
    const given = keys.find((key) => ![undefined, false].includes(values[key as keyof Options] as never));
    if (given) throw new InputError(`--${given.replace(/[A-Z]/g, "-$&").toLowerCase()} ${reason}`);
  };
  if (isDesigning(values)) {
    refuse(Object.keys(measuring), "is for measuring; pipe --format wav into a second wave-rms");
    if (values.shape === undefined) refuse(["harmonics"], "needs --shape");
    if (outputFormat !== "wav")
      refuse(["frequency", "duration", "rate", "bits"], "needs --format wav or -o FILE.wav");
    return;
  }
  refuse(Object.keys(designing), "needs --maximize");
  if (outputFormat === "wav") throw new InputError("the wav format needs --maximize");
  if (rulesFor(values)?.target === undefined) refuse(["tolerance"], "needs --target");
  if (values.window !== undefined)
    refuse(["preset", "faults", "album", "replaygain"], "is for whole files; leave out --window");
  if (values.inputFormat !== "raw") refuse(["sampleFormat", "channels", "rate"], "needs --input-format raw");
}

export function audioFormat({
  inputFormat,
  sampleFormat,
  channels,
  rate,
}: Options): MeasureOptions["format"] {
  if (inputFormat !== "raw") return inputFormat;
  if (sampleFormat && channels && rate) return { sampleFormat, channels, sampleRate: rate };
  throw new InputError(
    "raw PCM needs its whole layout, such as --sample-format s16le --rate 48000 --channels 2",
  );
}
