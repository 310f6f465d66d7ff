import { InputError } from "@karakuri/core";
import { allOptions, type CommonOptions } from "./arguments/common-options.ts";
import { completionOf, completionScript } from "./arguments/completion.ts";
import { fullHelp, shortHelp } from "./arguments/help.ts";
import { resolveOptions, splitCommandLine } from "./arguments/parse.ts";
import { host } from "./host.ts";
import { Inputs } from "./input/inputs.ts";
import type { StreamInput } from "./input/stream-input.ts";
import { openDestination } from "./output/destination.ts";
import { Reporter, Status } from "./reporter.ts";
import type { Tool } from "./tool.ts";
import { ToolRun } from "./tool-run.ts";

type Options = CommonOptions & Record<string, unknown>;

/** A parent such as npx passes on the Ctrl-C that we got too. So soon after it, a signal is not a second one. */
const ECHO_MILLISECONDS = 200;

/** Runs a tool as this process, and exits. */
export async function runTool(tool: Tool, version: string): Promise<never> {
  const reporter = new Reporter(tool.name);
  // Node's own status for a crash is 1, which here would mean "the answer is no".
  process.on("uncaughtException", (error) => {
    reporter.error(error);
    void reporter.exit();
  });
  try {
    await runCommandLine(tool, version, reporter);
  } catch (error) {
    reporter.error(error);
  }
  return reporter.exit();
}

async function runCommandLine(tool: Tool, version: string, reporter: Reporter): Promise<void> {
  const declared = allOptions(tool);
  const commandLine = splitCommandLine(wordsFor(tool), declared);
  const inputs = new Inputs();
  const options = resolveOptions(commandLine, declared, inputs.open) as Options;
  const information = informationFor(tool, version, options);
  if (information) return openDestination("-", inputs).write(information);

  inputs.encoding = options.encoding;
  const { operands } = commandLine;
  const hasInput = operands.length > 0 || !host.isTerminal("stdin");
  const files = tool.interactive ? [] : operands.map(inputs.open);
  const run = new ToolRun({ tool, options, inputs, reporter, hasInput });
  let interruptedAt = -Infinity;
  process.on("SIGINT", () => {
    if (performance.now() - interruptedAt < ECHO_MILLISECONDS) return;
    interruptedAt = performance.now();
    if (!run.interrupt()) void reporter.exit();
  });
  try {
    const prepared = await tool.prepare?.(options, run);
    const job = { tool, options, run, prepared };
    if (tool.interactive) await runInteractive(job, operands);
    else if (!(await runWithoutInput(job, operands))) {
      if (!hasInput) return showUsage(tool, reporter);
      await runOnInputs(job, files.length > 0 ? files : [inputs.open("-")]);
    }
  } finally {
    await run.flush();
  }
  await run.finish();
}

/** All that follows a subcommand's name is that tool's business. */
function wordsFor(tool: Tool): string[] {
  const words = process.argv.slice(2);
  return tool.subcommands && !words[0]?.startsWith("-") ? ["--", ...words] : words;
}

function informationFor(tool: Tool, version: string, options: Options): string | undefined {
  if (options.help) return fullHelp(tool);
  if (options.version) return `${version}\n`;
  return options.completion && completionScript(completionOf(tool), options.completion, tool.subcommands?.());
}

function showUsage(tool: Tool, reporter: Reporter): void {
  host.show(shortHelp(tool));
  reporter.raise(Status.failed);
}

interface Job {
  tool: Tool;
  options: Options;
  run: ToolRun;
  prepared: unknown;
}

async function runInteractive({ tool, options, run, prepared }: Job, operands: string[]): Promise<void> {
  const outcome = tool.interactive?.(operands, options, run, prepared);
  await (outcome && Symbol.asyncIterator in outcome ? run.emit(outcome) : outcome);
}

/** Returns whether the options stood in for an input. */
async function runWithoutInput({ tool, options, run, prepared }: Job, operands: string[]): Promise<boolean> {
  const results = tool.withoutInput?.(options, run, prepared);
  if (!results) return false;
  if (operands.length > 0) {
    throw new InputError("would be ignored, since the options already give the input", {
      source: operands[0],
    });
  }
  await run.emit(results);
  return true;
}

async function runOnInputs({ tool, options, run, prepared }: Job, inputs: StreamInput[]): Promise<void> {
  if (tool.all) {
    for (const input of inputs) await refuseEmpty(tool, input);
    return run.emit(tool.all(inputs, options, run, prepared));
  }
  for (const input of inputs) {
    run.current = input;
    try {
      await refuseEmpty(tool, input);
      if (tool.each) await run.emit(tool.each(input, options, run, prepared));
    } catch (error) {
      await run.flush();
      run.recover(error);
    }
    await run.flush();
    if (run.interrupted) return;
    await input.close();
  }
  run.current = undefined;
  if (tool.after) await run.emit(tool.after(options, run, prepared));
}

/** An upstream tool that failed leaves empty input, which must not pass for success. */
async function refuseEmpty(tool: Tool, input: StreamInput): Promise<void> {
  await input.read(async () => {
    if (!tool.allowsEmpty && (await input.peek(1)).length === 0) throw new InputError("is empty");
  });
}
