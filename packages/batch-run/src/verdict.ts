import { ANSWER_LINE } from "@karakuri/cli/environment";
import type { Ending } from "./runner.ts";

export const FAILURE_STATUS = 2;

/** Bash's own complaints begin with its name, and a builtin's with its name too, in any language. */
const BASH_COMPLAINT = /^bash: /m;
const FAILED_READ = /^bash: .*\b(read|mapfile|readarray):/m;

export interface Verdict {
  /** The worst of the stages. */
  status: number;
  isFailure: boolean;
  /** The statuses that passed only by `--allow-status`. */
  allowed: number[];
}

/** Judges a job by its exit status and by the ledger that its script kept. */
export function judge({ status, ledger, stderr, timedOut }: Ending, allowedStatuses: number[]): Verdict {
  if (timedOut) return { status, isFailure: true, allowed: [] };
  const entries = ledger.trimEnd().split("\n");
  // The script itself ends with 0, so another status is a failure's, a signal's or the pipeline's own `exit`.
  const endsOnAnswer = status === 1 && [ANSWER_LINE, "answer 1"].includes(entries[entries.length - 1]);
  const kindOfExit = endsOnAnswer ? "answer" : allowedStatuses.includes(status) ? "allowed" : "failure";
  if (status !== 0) entries.push(`${kindOfExit} ${status}`);
  const statusesOf = (kind: string): number[] =>
    entries.flatMap((entry) => (entry.startsWith(`${kind} `) ? Number(entry.slice(kind.length)) : []));

  const allowed = [...new Set(statusesOf("allowed"))];
  const failures = statusesOf("failure");
  // Bash gives 1 for a missing file after `<`, and a loop takes a failed `read` for the end of the input.
  const mayBeBash = [...allowed, ...failures].includes(1);
  if ((mayBeBash ? BASH_COMPLAINT : FAILED_READ).test(stderr)) failures.push(FAILURE_STATUS);
  const isFailure = failures.length > 0;
  const statuses = isFailure ? failures : [...allowed, ...statusesOf("answer")];
  return { status: statuses.reduce((a, b) => Math.max(a, b), 0), isFailure, allowed };
}
