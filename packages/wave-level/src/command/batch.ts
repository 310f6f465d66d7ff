import { host, type Run, safeLine, sweeping } from "@karakuri/cli";
import { type Input, InputError } from "@karakuri/core";
import type { Mastering } from "@karakuri/core/records/mastering";
import type { FormatName } from "../output/formats.ts";
import { Programme, type Result } from "../programme.ts";
import { describeMastering, describeMiss, warningsOf } from "../report.ts";
import { Folder } from "./folder.ts";
import type { Options } from "./options.ts";

/** The inputs of one command line, and where their results and reports go. */
export class Batch {
  private readonly options: Options;
  private readonly run: Run;
  private readonly folder: Folder | undefined;
  /** Whether nothing is written before the last input: an album's gain depends on all, and one output takes one. */
  private readonly waits: boolean;
  /** The inputs that are measured and not yet written, and their places in the folder. */
  private programme: Programme;
  private paths: (string | undefined)[] = [];

  constructor(options: Options, run: Run) {
    this.options = options;
    this.run = run;
    this.folder = options.out === undefined ? undefined : new Folder(options.out, options.force);
    this.waits = options.album || !this.folder;
    this.programme = this.newProgramme();
  }

  async *take(input: Input): AsyncGenerator<Result> {
    const { run, folder, programme } = this;
    const { name } = input;
    const track = await programme.measure(input.path ?? sweeping(input.chunks()), {
      name,
      onWarning: (message) => run.warn(message),
      onProgress: (fraction) => run.progress(fraction, name ?? ""),
    });
    if (!folder && this.paths.length > 0)
      throw new InputError("is a second input; use --out DIR for several");
    this.paths.push(folder?.claim(name, track.delivery.format));
    programme.add(track);
    if (!this.waits) yield* this.deliver();
  }

  async *finish(): AsyncGenerator<Result> {
    const { run, options } = this;
    if (this.paths.length === 0) return;
    if (run.hasFailed && (options.album || run.output))
      run.answerFailed("nothing is written, since an input failed");
    else yield* this.deliver();
  }

  private newProgramme(): Programme {
    return new Programme({ ...this.options, format: this.run.chosenFormat as FormatName | undefined });
  }

  /** Writes results to the folder, or yields the one for `-o` or stdout. */
  private async *deliver(): AsyncGenerator<Result> {
    const { programme, paths, run } = this;
    this.programme = this.newProgramme();
    this.paths = [];
    try {
      for (const [i, result] of (await programme.master()).entries()) {
        const path = paths[i];
        if (path === undefined) yield result;
        else await run.writeFile(path, sweeping(result.bytes()));
        await this.tell({ ...result.report, output: path ?? run.output });
      }
    } finally {
      programme.close();
    }
  }

  private async tell(report: Mastering): Promise<void> {
    const { run, options } = this;
    const { goal } = this.programme;
    // While an input is at hand, its name is put before a message anyway.
    const about = this.waits && report.name ? `${report.name}: ` : "";
    for (const warning of warningsOf(report, goal)) run.warn(about + warning);
    if (!report.pass) run.answerNo(about + describeMiss(report, goal));
    const style = options.report ?? (host.isTerminal("stdout") ? "text" : "json");
    if (style === "none") return;
    const line = describeMastering(report);
    if (report.output === undefined) run.warn(about + line);
    else
      await run.writeFile(
        "-",
        `${style === "json" ? JSON.stringify(report) : safeLine(`${report.output}: ${line}`)}\n`,
      );
  }
}
