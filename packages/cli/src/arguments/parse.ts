import { type Input, InputError, quote } from "@karakuri/core";
import { closest, distance } from "fastest-levenshtein";
import yargsParser from "yargs-parser";
import { flagOf, longName } from "./common-options.ts";
import type { OptionSet } from "./option.ts";

/** A command line, split but not yet interpreted. */
export interface CommandLine {
  operands: string[];
  /** Each occurrence of each option, by its key. */
  given: Record<string, string[]>;
}

const MAX_TYPO_SHARE = 0.4;

/** Everything stays a string, so that `1e3` is a file name and `--seed abc` an error. */
const PARSER_CONFIGURATION = {
  "camel-case-expansion": false,
  "dot-notation": false,
  "parse-numbers": false,
  "parse-positional-numbers": false,
  "populate--": true,
  "unknown-options-as-args": true,
};

const FAULTS: Record<string, string> = {
  "Not enough arguments following": "needs a value",
  "Argument unexpected for": "takes no value",
};

export function splitCommandLine(words: string[], options: OptionSet): CommandLine {
  const declared = Object.entries(options).map(([key, declaration]) => ({
    name: longName(key),
    ...declaration,
  }));
  const { argv: parsed, error } = yargsParser.detailed(words, {
    configuration: PARSER_CONFIGURATION,
    string: declared.filter(({ placeholder }) => placeholder).map(({ name }) => name),
    boolean: declared.filter(({ placeholder }) => !placeholder).map(({ name }) => name),
    // NaN is yargs's way to ask for one value, even one that begins with a dash.
    narg: Object.fromEntries(declared.map(({ name, placeholder }) => [name, placeholder ? Number.NaN : 0])),
    alias: Object.fromEntries(declared.flatMap(({ name, short }) => (short ? [[name, [short]]] : []))),
  });
  if (error)
    throw new InputError(
      error.message.replace(
        /^(.*): (.*)$/,
        (_, fault, name) => `${name.length > 1 ? "--" : "-"}${name} ${FAULTS[fault]}`,
      ),
    );
  const operands = listOf(parsed._);
  const unknown = operands.find((word) => /^-./.test(word));
  if (unknown) throw unknownOption(unknown, options);

  const given: CommandLine["given"] = {};
  for (const [key, { placeholder }] of Object.entries(options)) {
    const value = parsed[longName(key)];
    // yargs lets `--no-` negate any option, which means nothing for one that takes a value.
    if (placeholder && [value].flat().includes(false)) throw unknownOption(`--no-${longName(key)}`, options);
    given[key] = listOf(value);
  }
  return { operands: [...operands, ...listOf(parsed["--"])], given };
}

function listOf(value: unknown): string[] {
  return [value ?? []].flat().map(String);
}

/** The word that a user may have meant: the first that begins so, or one that is spelled nearly the same. */
export function nearestWord(typed: string, words: string[]): string | undefined {
  const nearest = closest(typed, words);
  const isNear = distance(typed, nearest) <= typed.length * MAX_TYPO_SHARE;
  return words.find((word) => word.startsWith(typed)) ?? (isNear ? nearest : undefined);
}

function unknownOption(word: string, options: OptionSet): InputError {
  const [typed] = word.split("=");
  const nearest = nearestWord(
    typed,
    Object.keys(options).map((key) => flagOf(key, options)),
  );
  return new InputError(`unknown option ${typed}; ${nearest ? `did you mean ${nearest}?` : "see --help"}`);
}

export function resolveOptions(
  { given }: CommandLine,
  options: OptionSet,
  openFile: (path: string) => Input,
): Record<string, unknown> {
  const values: Record<string, unknown> = {};
  for (const [key, declared] of Object.entries(options)) {
    try {
      values[key] = declared.resolve(given[key], openFile);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw new InputError(`${flagOf(key, options)} is ${quote(given[key].at(-1) ?? "")}; ${error.message}`);
    }
  }
  return values;
}
