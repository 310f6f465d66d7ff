import { type Context, createContext, runInContext } from "node:vm";
import { Interrupted } from "./errors.ts";

let context: Context | undefined;

/** Runs long synchronous work so that Ctrl-C ends the tool at once, and not when the work is done. */
export function interruptible<Result>(job: () => Result): Result {
  context ??= createContext();
  context.job = job;
  try {
    return runInContext("job()", context, { breakOnSigint: true, displayErrors: false });
  } catch (error) {
    const isInterrupt = (error as NodeJS.ErrnoException).code === "ERR_SCRIPT_EXECUTION_INTERRUPTED";
    throw isInterrupt ? new Interrupted() : error;
  } finally {
    context.job = undefined;
  }
}
