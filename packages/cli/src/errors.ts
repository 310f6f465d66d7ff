import { getSystemErrorMap } from "node:util";
import { InputError } from "@karakuri/core";

/** A fault of the output, after which going on to the next input is pointless. */
export class OutputError extends InputError {}

/** The reader of our output has gone, as `head` does. That is no fault. */
export class ClosedPipe extends Error {}

/** Ctrl-C ended work that has no answer to show. */
export class Interrupted extends Error {}

/** The operating system's words for a failed call, or undefined for any other error. */
export function systemMessage(error: unknown): string | undefined {
  const errno = (error as NodeJS.ErrnoException | undefined)?.errno;
  return errno === undefined ? undefined : getSystemErrorMap().get(errno)?.[1];
}

/** Whether the machine refused memory. V8 gives these errors no code. */
export function isOutOfMemory(error: unknown): boolean {
  const { message = "", code } = (error ?? {}) as NodeJS.ErrnoException;
  return (
    code === "ERR_WORKER_OUT_OF_MEMORY" ||
    /^Array buffer allocation failed|^WebAssembly\..*allocate/.test(message)
  );
}

/** What to throw when writing to `path` failed. */
export function writeFailure(error: unknown, path: string): unknown {
  if ((error as NodeJS.ErrnoException).code === "EPIPE") return new ClosedPipe();
  const message = systemMessage(error);
  return message ? new OutputError(`cannot write: ${message}`, { source: path }) : error;
}
