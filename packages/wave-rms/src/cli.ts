import { Scratch } from "@karakuri/audio";
import { defineTool, host, jsonFormat, type Run, textFormat } from "@karakuri/cli";
import type { Input } from "@karakuri/core";
import type { Level } from "@karakuri/core/records/level";
import type { Spectrum } from "@karakuri/core/records/spectrum";
import { FileSet } from "./file-set.ts";
import { describeLevel, levelToCsv } from "./formats/level-report.ts";
import { type NamedHarmonics, readHarmonics } from "./formats/read-harmonics.ts";
import { describeSpectrum, spectrumToCsv } from "./formats/spectrum-report.ts";
import { maximizeRms, plainSpectrum, shapeHarmonics, toneToWav } from "./index.ts";
import { bytesOf } from "./input-bytes.ts";
import {
  audioFormat,
  checkOptions,
  DEFAULT_HARMONICS,
  isDesigning,
  type Options,
  options,
} from "./options.ts";
import { planTone, type ToneOptions } from "./tone/plan.ts";

type Result = Level | Spectrum;

const toneOptions = (values: Options): ToneOptions => ({ ...values, sampleRate: values.rate });

async function* answered(levels: AsyncIterable<Level> | Level[], run: Run): AsyncGenerator<Level> {
  for await (const level of levels) {
    if (level.pass === false) run.answerNo();
    yield level;
  }
}

function measure(input: Input, values: Options, run: Run, files: FileSet): AsyncGenerator<Level> {
  const audio = bytesOf(input, values.window === undefined ? run : undefined);
  const onWarning = (message: string): void => run.warn(message);
  return answered(files.measure(audio, input.name, { path: input.path, onWarning }), run);
}

async function design(
  harmonics: NamedHarmonics,
  values: Options,
  run: Run,
  name?: string,
): Promise<Spectrum> {
  // A tone that would alias is refused before the search, not after it.
  if (run.format === "wav") planTone(harmonics.amplitudes.findLastIndex(Boolean) + 1, toneOptions(values));
  const spectrum = values.plain ? plainSpectrum(harmonics) : await maximizeRms(harmonics, run.search());
  return { ...spectrum, name: harmonics.name ?? name };
}

export default defineTool<typeof options, Result, FileSet>({
  name: "wave-rms",
  summary: "Measure audio levels and loudness, or design a tone with a low crest factor.",
  examples: [
    ["wave-rms --loudness song.flac", "RMS, peak, LUFS and true peak"],
    ["wave-rms --preset apple --format csv *.m4a", "Check a folder of episodes"],
    ["arecord -f cd | wave-rms --window 0.5", "Meter a microphone"],
    ["wave-rms --maximize --shape saw --harmonics 25 -o saw.wav", "The loudest saw for its peak"],
  ],
  search: true,
  options,
  formats: {
    json: jsonFormat<Result>(),
    text: textFormat((result: Result) =>
      result.type === "level" ? describeLevel(result) : describeSpectrum(result),
    ),
    csv: {
      extensions: [".csv"],
      render: (result, { index, options }) =>
        result.type === "level"
          ? levelToCsv(result, options, index === 0)
          : spectrumToCsv(result, index === 0),
    },
    wav: {
      extensions: [".wav"],
      binary: true,
      single: true,
      render: (result, context) => toneToWav(result as Spectrum, toneOptions(context.options)),
    },
  },
  prepare(values, run) {
    checkOptions(values, run.format);
    host.onExit(Scratch.removeAll);
    return new FileSet({ ...values, format: audioFormat(values) });
  },
  withoutInput(values, run) {
    const { shape, harmonics = DEFAULT_HARMONICS } = values;
    return shape && run.forEach([shapeHarmonics(shape, harmonics)], (item) => design(item, values, run));
  },
  each(input, values, run, files) {
    if (!isDesigning(values)) return measure(input, values, run, files);
    const harmonics = readHarmonics(input, { ...values, onWarning: (message) => run.warn(message) });
    return run.forEach(harmonics, (item) => design(item, values, run, input.name));
  },
  after: (_values, run, files) => answered(files.finish(!run.hasFailed), run),
});
