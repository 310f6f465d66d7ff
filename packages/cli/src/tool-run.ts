import { type Input, InputError } from "@karakuri/core";
import { now, type SearchOptions, timeLimitOf } from "@karakuri/runtime";
import type { CommonOptions } from "./arguments/common-options.ts";
import { OutputError } from "./errors.ts";
import { host } from "./host.ts";
import type { Inputs } from "./input/inputs.ts";
import { readKeys } from "./input/keys.ts";
import type { StreamInput } from "./input/stream-input.ts";
import { isStdout, openDestination } from "./output/destination.ts";
import type { Content } from "./output/format.ts";
import { ResultOutput } from "./output/results.ts";
import { Writer } from "./output/writer.ts";
import { Progress } from "./progress.ts";
import { type Reporter, Status } from "./reporter.ts";
import type { Run, Tool } from "./tool.ts";

export interface Invocation {
  tool: Tool;
  options: CommonOptions;
  inputs: Inputs;
  reporter: Reporter;
  hasInput: boolean;
}

/** The state of one run of a tool: its output, the input at hand, and the search that Ctrl-C would stop. */
export class ToolRun implements Run {
  readonly hasInput: boolean;
  readonly output: string | undefined;
  hasFailed = false;
  /** The input that messages are about. */
  current: StreamInput | undefined;
  private readonly options: CommonOptions;
  private readonly inputs: Inputs;
  private readonly reporter: Reporter;
  private readonly writer: Writer;
  private readonly results: ResultOutput;
  private readonly bar: Progress;
  private activeSearch: AbortController | undefined;
  private lastSearchEndedAt = 0;

  constructor({ tool, options, inputs, reporter, hasInput }: Invocation) {
    this.hasInput = hasInput;
    this.output = isStdout(options.output) ? undefined : options.output;
    this.options = options;
    this.inputs = inputs;
    this.reporter = reporter;
    this.writer = this.writerTo(options.output);
    this.writer.outlivesReader = tool.outlivesReader ?? false;
    this.results = new ResultOutput(tool, options, this.writer);
    if (hasInput) this.results.checkEarly();
    this.bar = new Progress(!options.quiet && host.isTerminal("stderr"));
    reporter.beforeLine = (): void => this.bar.hide();
  }

  get format(): string {
    return this.results.formatName;
  }

  get chosenFormat(): string | undefined {
    return this.results.chosenFormat;
  }

  get interrupted(): boolean {
    return this.reporter.status === Status.interrupted;
  }

  search(): SearchOptions {
    const { timeLimit, effort, seed, threads } = this.options;
    const startedAt = Math.max(this.inputs.lastByteAt, this.lastSearchEndedAt) || now();
    const milliseconds = Math.min(effort ?? Infinity, 1000 * timeLimitOf({ timeLimit, effort }));
    this.activeSearch = new AbortController();
    this.bar.label = "";
    this.bar.fraction = (): number => (now() - startedAt) / milliseconds;
    this.bar.start();
    const onProgress = (best: string): void => {
      this.bar.label = best;
    };
    return { timeLimit, effort, seed, threads, startedAt, signal: this.activeSearch.signal, onProgress };
  }

  async *forEach<Item, Result>(
    items: AsyncIterable<Item | InputError> | Iterable<Item | InputError>,
    job: (item: Item) => Result | Promise<Result>,
  ): AsyncGenerator<Result> {
    for await (const item of items) {
      try {
        if (item instanceof InputError) throw item;
        yield await job(item);
      } catch (error) {
        this.recover(error);
      }
      if (this.interrupted) return;
    }
  }

  report(error: InputError): void {
    error.place.source ??= this.current?.label;
    this.hasFailed = true;
    this.reporter.error(error);
  }

  warn(message: string): void {
    if (!this.options.quiet) this.note(message);
  }

  answerNo(message?: string): void {
    this.reporter.raise(Status.no);
    if (message) this.note(message);
  }

  answerFailed(message: string): void {
    this.reporter.raise(Status.failed);
    this.note(message);
  }

  progress(fraction: number, label: string): void {
    this.bar.label = label;
    this.bar.fraction = (): number => fraction;
    this.bar.start();
  }

  async writeFile(path: string, content: Content): Promise<void> {
    const writer = this.writerTo(path);
    await writer.write(content);
    await writer.flush();
    writer.destination.commit();
  }

  stdin(): Input {
    return this.inputs.open("-");
  }

  async *keys(): AsyncGenerator<string> {
    if (yield* readKeys()) this.reporter.raise(Status.interrupted);
  }

  async print(content: Content): Promise<void> {
    this.bar.hide();
    await this.writer.write(content);
    await this.writer.flush();
  }

  /** Writes results as they come, until they end or Ctrl-C has ended a search. */
  async emit(results: AsyncIterable<unknown>): Promise<void> {
    for await (const result of results) {
      const followsSearch = this.activeSearch !== undefined;
      if (followsSearch) this.bar.stop();
      // Results that go to a file cannot land on the bar, and hiding it for each would keep it unseen.
      else if (!this.writer.destination.atomic) this.bar.hide();
      await this.results.write(result);
      if (followsSearch || this.writer.destination.terminal) await this.writer.flush();
      if (followsSearch) this.endSearch();
      if (this.interrupted) return;
    }
  }

  /** Reports an error that spoils only the input or record at hand, and throws any other. */
  recover(error: unknown): void {
    if (!(error instanceof InputError) || error instanceof OutputError) throw error;
    this.endSearch();
    this.report(error);
  }

  /** Ctrl-C. Returns whether a search will now print its best answer; if not, the caller exits. */
  interrupt(): boolean {
    const search = this.interrupted ? undefined : this.activeSearch;
    this.reporter.raise(Status.interrupted);
    search?.abort();
    return search !== undefined;
  }

  flush(): Promise<void> {
    this.bar.stop();
    return this.writer.flush();
  }

  /** Puts the output file in place, unless a part of it is missing. */
  async finish(): Promise<void> {
    await this.flush();
    const { destination } = this.writer;
    if (!this.hasFailed || !destination.atomic) destination.commit();
    else if (this.results.count > 0)
      this.reporter.line(`${this.options.output}: not written, since an input failed`);
  }

  private endSearch(): void {
    this.bar.stop();
    this.activeSearch = undefined;
    this.lastSearchEndedAt = now();
  }

  private note(message: string): void {
    this.reporter.line(this.current?.name ? `${this.current.name}: ${message}` : message);
  }

  private writerTo(path: string | undefined): Writer {
    return new Writer(openDestination(path, this.inputs), (error) => {
      this.reporter.error(error);
      void this.reporter.exit();
    });
  }
}
