// The turbo task `batch`: runs the tool in the current folder over its fixtures, into out/<tool>.
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import {
  type FixtureRun,
  fixturesFolder,
  outputFolder,
  readFixtures,
  wordsOf,
} from "../workspace/fixtures.ts";
import { binOf } from "../workspace/packages.ts";
import { TOOL_ENVIRONMENT } from "../workspace/shell.ts";

const tool = basename(process.cwd());
const out = outputFolder(tool);

function runFixture(run: FixtureRun, cwd: string): void {
  const { status, stdout } = spawnSync(process.execPath, [binOf(tool), ...wordsOf(run)], {
    cwd,
    env: TOOL_ENVIRONMENT,
    input: run.stdin ? readFileSync(join(cwd, run.stdin)) : "",
    stdio: ["pipe", "pipe", "inherit"],
    maxBuffer: Infinity,
  });
  const command = [tool, ...wordsOf(run)].join(" ");
  if (status !== (run.status ?? 0))
    throw new Error(`${command}: status ${status}; expected ${run.status ?? 0}`);
  writeFileSync(join(out, run.output), stdout);
  console.log(`${command} > out/${tool}/${run.output}`);
}

// A copy, so that whatever else a tool writes does not land among the fixtures.
const copy = mkdtempSync(join(tmpdir(), "karakuri-batch-"));
try {
  cpSync(fixturesFolder(tool), copy, { recursive: true });
  rmSync(out, { recursive: true, force: true });
  mkdirSync(out, { recursive: true });
  for (const run of readFixtures(tool).runs) runFixture(run, copy);
} finally {
  rmSync(copy, { recursive: true });
}
