import { Scratch } from "@karakuri/audio";
import { defineTool, type Formats, host, keepNurserySmall, sweeping } from "@karakuri/cli";
import { Batch } from "./command/batch.ts";
import { checkOptions, options } from "./command/options.ts";
import { FORMAT_NAMES, FORMATS } from "./output/formats.ts";
import type { Result } from "./programme.ts";

const formats: Formats<Result> = Object.fromEntries(
  FORMAT_NAMES.map((name) => [
    name,
    {
      extensions: FORMATS[name].extensions,
      binary: true,
      single: true,
      render: (result: Result) => sweeping(result.bytes()),
    },
  ]),
);

export default defineTool<typeof options, Result, Batch>({
  name: "wave-level",
  summary: "Set the loudness of audio, under a true-peak ceiling.",
  examples: [
    ["wave-level episode.m4a -o episode.mp3", "-16 LUFS and -1 dBTP, with its tags and chapters"],
    ["wave-level --preset acx chapters/*.wav --format mp3 --out done", "Master an audiobook"],
    ["wave-level --album --target -14 *.flac --out loud", "One gain for all the tracks"],
    ["sox take.aiff -t wav - | wave-level --target -19 > take.wav", "In a pipe"],
  ],
  options,
  formats,
  formatFor: (result) => result.report.format,
  defaultFormat: "the input's",
  prepare(values, run) {
    checkOptions(values, run);
    keepNurserySmall();
    host.onExit(Scratch.removeAll);
    return new Batch(values, run);
  },
  each: (input, _values, _run, batch) => batch.take(input),
  after: (_values, _run, batch) => batch.finish(),
});
