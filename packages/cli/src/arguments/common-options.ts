import { InputError } from "@karakuri/core";
import { DEFAULT_SEED, DEFAULT_TIME_LIMIT_SECONDS } from "@karakuri/runtime";
import { THREADS_VARIABLE } from "../environment.ts";
import type { Tool } from "../tool.ts";
import { type Option, type OptionSet, type OptionValues, option } from "./option.ts";

const MAX_THREADS = 256;
const SHELLS = ["bash", "zsh", "fish"] as const;

export type Shell = (typeof SHELLS)[number];

function parseEncoding(label: string): string {
  try {
    return new TextDecoder(label).encoding;
  } catch {
    throw new InputError("expected an encoding such as utf-8, shift_jis, euc-jp, utf-16le or windows-1252");
  }
}

const statedThreads = option.integer("Threads to use (default: all cores)", { min: 1, max: MAX_THREADS });

/** Searches have this already. It is for other tools that use threads. */
export const threadsOption: Option<number | undefined> = {
  ...statedThreads,
  resolve(given, openFile) {
    const inherited = Math.min(Number.parseInt(process.env[THREADS_VARIABLE] ?? "", 10), MAX_THREADS);
    return statedThreads.resolve(given, openFile) ?? (inherited >= 1 ? inherited : undefined);
  },
};

const searchOptions = {
  timeLimit: option.number(`Seconds for each input (default: ${DEFAULT_TIME_LIMIT_SECONDS})`, {
    placeholder: "SECONDS",
    min: 0,
  }),
  effort: option.number("Count work, not time, so that runs repeat; 1000 is about a second", {
    min: 0,
  }),
  seed: option.integer("Seed of the random choices", { min: 0, max: 2 ** 32 - 1, default: DEFAULT_SEED }),
  threads: threadsOption,
};

const generalOptions = {
  encoding: option.custom("Encoding of text that has no byte-order mark", parseEncoding, {
    placeholder: "NAME",
    default: "utf-8",
  }),
  quiet: option.flag("Hide progress and warnings", { short: "q" }),
  completion: option.choice("Print a script for shell completion", SHELLS, { placeholder: "SHELL" }),
  version: option.flag("Print the version"),
  help: option.flag("Print this help", { short: "h" }),
};

/** The values of the options that the harness itself obeys. */
export type CommonOptions = OptionValues<typeof generalOptions> &
  Partial<OptionValues<typeof searchOptions>> & { format?: string; output?: string };

function outputOptions({ formats }: Tool): OptionSet {
  if (!formats) return {};
  return {
    format: option.choice("Output format", Object.keys(formats)),
    output: option.text("Write to a file, in the format that its extension names", {
      placeholder: "FILE",
      short: "o",
    }),
  };
}

/** Every option of a tool, under the headings that help shows. */
export function optionGroups(tool: Tool): Record<string, OptionSet> {
  return {
    Options: tool.options ?? {},
    Search: tool.search ? searchOptions : {},
    General: { ...outputOptions(tool), ...generalOptions },
  };
}

export function allOptions(tool: Tool): OptionSet {
  return Object.assign({}, ...Object.values(optionGroups(tool)));
}

/** An option's key as a word on the command line: `timeLimit` is `time-limit`. */
export function longName(key: string): string {
  return key.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
}

/** An option as people type it. */
export function flagOf(key: string, options: OptionSet): string {
  return `--${options[key].default === true ? "no-" : ""}${longName(key)}`;
}
