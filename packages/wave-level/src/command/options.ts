import { CONTAINERS, PRESET_NAMES } from "@karakuri/audio";
import { host, type OptionValues, option, type Run } from "@karakuri/cli";
import { InputError } from "@karakuri/core";
import { DEFAULT_CEILING_DBTP, DEFAULT_TARGET_LUFS } from "../gain/goal.ts";
import { BITS } from "../output/delivery.ts";

const BITRATES = { least: 6, most: 1536 };

function parseBitrate(text: string): number {
  const kilobits = Number(/^(\d+)k?$/i.exec(text)?.[1]);
  if (kilobits >= BITRATES.least && kilobits <= BITRATES.most) return kilobits;
  throw new InputError(`expected kb/s from ${BITRATES.least} to ${BITRATES.most}, such as 128 or 128k`);
}

export const options = {
  preset: option.choice("A platform's target and ceiling", PRESET_NAMES),
  target: option.number(`The loudness to reach (default ${DEFAULT_TARGET_LUFS})`, {
    placeholder: "LUFS",
    min: -70,
    max: 0,
  }),
  maxTruePeak: option.number(`The ceiling (default ${DEFAULT_CEILING_DBTP})`, {
    placeholder: "DBTP",
    min: -60,
    max: 0,
  }),
  tolerance: option.number("How far off still passes (default 0.1; lossy, 0.2)", {
    placeholder: "LU",
    min: 0,
  }),
  limit: option.flag("Stop at the ceiling, and limit no peak", { default: true }),
  album: option.flag("Give all the files one gain"),
  dualMono: option.flag("Take mono as played on two speakers: +3 LU"),
  out: option.text("Write each result into this folder", { placeholder: "DIR" }),
  force: option.flag("Replace files that are in that folder already"),
  bits: option.choice("The depth of lossless output (default: the input's)", BITS),
  dither: option.flag("Round to 16 bits or fewer without dither", { default: true }),
  bitrate: option.custom("Of lossy output (default: the input's, or 96 a channel)", parseBitrate, {
    placeholder: "KBPS",
  }),
  report: option.choice("The report on stdout, when audio goes to files", ["json", "text", "none"]),
  track: option.integer("Which audio track of a video to set", { min: 1 }),
  inputFormat: option.choice("Read the audio as", CONTAINERS),
};

export type Options = OptionValues<typeof options>;

export function checkOptions({ out, force, report }: Options, run: Run): void {
  if (out !== undefined && run.output !== undefined)
    throw new InputError("give -o FILE or --out DIR, not both");
  if (out === undefined && force) throw new InputError("--force needs --out");
  if (out !== undefined || run.output !== undefined) return;
  if (report === "json") throw new InputError("--report json needs -o or --out, since stdout has the audio");
  if (run.hasInput && host.isTerminal("stdout")) {
    throw new InputError("audio is binary; pipe it, or write it with -o result.wav or --out DIR");
  }
}
