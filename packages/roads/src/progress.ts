import { finishInTurns, type Steps } from "@karakuri/runtime";
import type { Monitor } from "./options.ts";

/** Tells the caller how far a stage is, and ends the work if the caller has aborted it. */
export function report({ onProgress, signal }: Monitor, fraction: number, label: string): void {
  signal?.throwIfAborted();
  onProgress?.(fraction, label);
}

export function runStage<Result>(monitor: Monitor, label: string, steps: Steps<Result>): Promise<Result> {
  return finishInTurns(steps, (fraction) => report(monitor, fraction, label));
}
