import type { Input, InputError } from "@karakuri/core";
import type { SearchOptions } from "@karakuri/runtime";
import type { OptionSet, OptionValues } from "./arguments/option.ts";
import type { Content, Formats } from "./output/format.ts";

/** What the harness offers a running tool. */
export interface Run {
  /** The name of the output format in force. */
  readonly format: string;
  /** That name, if it was the user who chose it, by `--format` or by the extension of `-o`. */
  readonly chosenFormat: string | undefined;
  /** The file that `-o` names. Undefined when results go to stdout. */
  readonly output: string | undefined;
  /** Whether any input so far was bad. */
  readonly hasFailed: boolean;
  /** False when no file is named and stdin is a terminal. */
  readonly hasInput: boolean;
  /**
   * Begins one search: its time limit runs from the input's last byte, a progress bar follows it, and Ctrl-C
   * aborts its signal. It ends when the tool yields a result.
   */
  search(): SearchOptions;
  /** Does a job for each item of an input. A bad item, or a job's `InputError`, is reported and the rest go on. */
  forEach<Item, Result>(
    items: AsyncIterable<Item | InputError> | Iterable<Item | InputError>,
    job: (item: Item) => Result | Promise<Result>,
  ): AsyncGenerator<Result>;
  /** Reports bad input, with status 2, and goes on. */
  report(error: InputError): void;
  /** A line on stderr, unless `--quiet`. */
  warn(message: string): void;
  /** The input is well formed and the answer is no: status 1, and a line on stderr if there is a message. */
  answerNo(message?: string): void;
  /** A result tells of a failure: status 2 and a line on stderr, but the output is complete, so `-o` keeps it. */
  answerFailed(message: string): void;
  /** Moves the progress bar of long work that is not a search. */
  progress(fraction: number, label: string): void;
  /** Writes a further file, as safely as `-o`. `-` is stdout. */
  writeFile(path: string, content: Content): Promise<void>;
  /** Stdin, for a dialogue. It cannot also be an input. */
  stdin(): Input;
  /** Key presses on a terminal, by name: `h`, `left`, `ctrl-d`. Ctrl-C ends them, and the status is then 130. */
  keys(): AsyncIterable<string>;
  /** Writes to the output at once, for a dialogue. */
  print(content: Content): Promise<void>;
}

/** What a shell needs to know to complete a command. It is plain data, so that it can be stored. */
export interface Completion {
  name: string;
  summary: string;
  flags: { flag: string; description: string; takesValue: boolean; choices?: readonly string[] }[];
}

type Results<Result> = AsyncIterable<Result>;

interface Declaration<Declared extends OptionSet, Result, Prepared> {
  name: string;
  summary: string;
  /** Pairs of a command and what it does. */
  examples: [command: string, meaning: string][];
  /** Help for the operands, if it is not `[FILE...]`. */
  operands?: string;
  /** A few more lines for `--help`. */
  notes?: string;
  /** Adds `--time-limit`, `--effort`, `--seed` and `--threads`. */
  search?: boolean;
  /** A filter of lines, for which empty input is no error. */
  allowsEmpty?: boolean;
  /** Its work is the files that it makes, so a closed pipe must not end it. */
  outlivesReader?: boolean;
  /** Keys are in camel case: `timeLimit` is `--time-limit`. */
  options?: Declared;
  /** A pipe gets the first. A terminal gets `text`, if there is one. */
  formats?: Formats<Result, NoInfer<OptionValues<Declared>>>;
  /** Picks the format from the result, where the user has not chosen one. */
  formatFor?(result: NoInfer<Result>, terminal: boolean): string;
  /** What `formatFor` does, for `--help`. It follows "The default format is". */
  defaultFormat?: string;
  /** Tools that this one runs by name. Its own options then end at the first operand. */
  subcommands?(): Completion[];
  /** Runs once, before any input is read: checks options against each other and loads the files they name. */
  prepare?(options: OptionValues<Declared>, run: Run): Prepared | Promise<Prepared>;
  /** For options that stand in for an input. Return undefined to read inputs as usual. */
  withoutInput?(options: OptionValues<Declared>, run: Run, prepared: Prepared): Results<Result> | undefined;
  /** Runs once `each` has had the last input, for results that are about them all. */
  after?(options: OptionValues<Declared>, run: Run, prepared: Prepared): Results<Result>;
}

interface Shapes<Options, Result, Prepared> {
  /** Takes each input in turn. */
  each(input: Input, options: Options, run: Run, prepared: Prepared): Results<Result>;
  /** Takes all inputs together. Read each through `input.read`, so that errors name it. */
  all(inputs: Input[], options: Options, run: Run, prepared: Prepared): Results<Result>;
  /** Owns stdio and its operands, and ends when this settles. With `formats` it may yield results. */
  interactive(
    operands: string[],
    options: Options,
    run: Run,
    prepared: Prepared,
  ): Promise<void> | Results<Result>;
}

/** A tool: a declaration and one of the three shapes. */
export type Tool<Declared extends OptionSet = OptionSet, Result = unknown, Prepared = unknown> = Declaration<
  Declared,
  Result,
  Prepared
> &
  Partial<Shapes<OptionValues<Declared>, Result, Prepared>>;

/** Declares a tool, inferring the types of its options and results. A tool's `cli.ts` exports it as default. */
export function defineTool<Declared extends OptionSet, Result, Prepared = undefined>(
  tool: Tool<Declared, Result, Prepared>,
): Tool<Declared, Result, Prepared> {
  return tool;
}
