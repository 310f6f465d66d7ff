import { spawnSync } from "node:child_process";
import type { TestContext } from "vitest";

/** Skips the test, saying why, if it lacks something that `.ci/run` installs. In CI the lack is a failure. */
export function needsThat(context: TestContext, isThere: boolean, what: string) {
  if (isThere) return;
  if (process.env.CI) throw new Error(`${what} is not installed`);
  console.warn(`Skipped "${context.task.name}": ${what} is not installed.`);
  context.skip();
}

/** The path of a program that the test needs: `test("…", (context) => { needs(context, "ffmpeg"); … })`. */
export function needs(context: TestContext, program: string) {
  const path = spawnSync("sh", ["-c", 'command -v "$1"', "sh", program], { encoding: "utf8" }).stdout.trim();
  needsThat(context, path !== "", program);
  return path;
}
