import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./packages.ts";

/** One call of a tool, from inside its fixtures folder. */
export interface Call {
  args?: string[];
  inputs?: string[];
  /** A file to give as stdin. */
  stdin?: string;
}

export interface FixtureRun extends Call {
  /** The batch keeps the tool's stdout under this name. */
  output: string;
  /** The exit status to expect, if not 0. */
  status?: number;
}

/** The file `fixtures/<tool>/fixtures.json`. */
export interface Fixtures {
  /** A pipeline for `npm start`, run from the repository's root. */
  demo: string;
  /** What `npm run batch` runs. The first is also the contract tests' sample. */
  runs: FixtureRun[];
  /** For a search: a call that goes on for as long as it is allowed to, for the test of Ctrl-C. */
  busy?: Call;
}

export function fixturesFolder(tool: string): string {
  return join(ROOT, "fixtures", tool);
}

/** Where `npm run batch` keeps a tool's results. */
export function outputFolder(tool: string): string {
  return join(ROOT, "out", tool);
}

export function readFixtures(tool: string): Fixtures {
  return JSON.parse(readFileSync(join(fixturesFolder(tool), "fixtures.json"), "utf8"));
}

export function wordsOf({ args = [], inputs = [] }: Call): string[] {
  return [...args, ...inputs];
}
