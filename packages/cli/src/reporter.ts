import { appendFileSync } from "node:fs";
import { InputError } from "@karakuri/core";
import { ANSWER_LINE, LEDGER_VARIABLE } from "./environment.ts";
import { ClosedPipe, Interrupted, isOutOfMemory, systemMessage } from "./errors.ts";
import { safeLine } from "./safe-text.ts";

export const Status = { done: 0, no: 1, failed: 2, bug: 70, interrupted: 130 } as const;

/** Writes a tool's lines on stderr, and keeps the worst exit status so far. */
export class Reporter {
  status: number = Status.done;
  beforeLine: () => void = () => {};
  private readonly toolName: string;

  constructor(toolName: string) {
    this.toolName = toolName;
    // With stderr closed there is nowhere left to complain.
    process.stderr.on("error", () => {});
  }

  raise(status: number): void {
    this.status = Math.max(this.status, status);
  }

  line(message: string): void {
    this.beforeLine();
    process.stderr.write(`${this.toolName}: ${safeLine(message)}\n`);
  }

  /** Bad input, failed I/O and a lack of memory get a line. Anything else is a bug, and gets a stack. */
  error(error: unknown): void {
    if (error instanceof ClosedPipe) return;
    if (error instanceof Interrupted) {
      this.raise(Status.interrupted);
      return;
    }
    if (error instanceof InputError || systemMessage(error)) {
      this.line(error instanceof InputError ? error.describe() : (error as Error).message);
      this.raise(Status.failed);
      return;
    }
    if (isOutOfMemory(error)) {
      this.line("out of memory; try a smaller input, or fewer --threads where the tool has them");
      this.raise(Status.failed);
      return;
    }
    this.line("this is a bug; please report it, with the input and the lines below");
    process.stderr.write(`${error instanceof Error ? error.stack : error}\n`);
    this.raise(Status.bug);
  }

  /** Ends the process, even if a worker or an open stdin would keep it alive. */
  async exit(): Promise<never> {
    this.beforeLine();
    const ledger = process.env[LEDGER_VARIABLE];
    if (ledger && this.status === Status.no) appendFileSync(ledger, `${ANSWER_LINE}\n`);
    await new Promise((drained) => process.stderr.write("", drained));
    process.exit(this.status);
  }
}
