import { delimiter, dirname } from "node:path";
import { host } from "@karakuri/cli/host";

/** A pipeline to run on one file. */
export interface Order {
  input: string;
  /** Where the pipeline's stdout goes. Other files may be made under names that begin with this. */
  output: string;
  /** Awaited just before the job, by a runner that knows when that is. */
  onStart(): Promise<void>;
}

export interface Ending {
  status: number;
  seconds: number;
  stderr: string;
  /** What the script and our tools noted of statuses. */
  ledger: string;
  timedOut: boolean;
}

export interface RunnerSettings {
  script: string;
  /** Seconds for each file, or 0 for no limit. */
  timeout: number;
  /** Files at once; on each host, if there are hosts. */
  jobs: number | undefined;
}

/** Runs orders somewhere. */
export interface Runner {
  /** One ending for each order, in the orders' order. */
  endings: Promise<Ending>[];
  /** Ends whatever still runs, and starts no more. */
  stop(): void;
}

export const MAX_STDERR_CHARACTERS = 4000;

/** The PATH for a job on this machine: the user's, then the tools that were installed beside this one. */
export function toolPath(): string {
  return [host.env.PATH, dirname(host.command[1] ?? "/")].join(delimiter);
}
