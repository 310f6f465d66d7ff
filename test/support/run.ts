import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { buffer } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { binOf, ROOT } from "../../scripts/workspace/packages.ts";
import { strictBash, TOOL_ENVIRONMENT } from "../../scripts/workspace/shell.ts";

interface Options {
  stdin?: string | Uint8Array;
  /** The default is the repository's root. */
  cwd?: string;
  env?: NodeJS.ProcessEnv;
}

/** Starts a program, with our tools on its PATH, and leaves its stdin open. It is killed when the test ends. */
export function start(program: string, args: string[], { cwd = ROOT, env }: Options = {}) {
  const child = spawn(program, args, {
    cwd,
    env: { ...TOOL_ENVIRONMENT, NODE_EXTRA_CA_CERTS: undefined, ...env },
  });
  child.stdin.on("error", () => {});
  onTestFinished(() => void child.kill("SIGKILL"));
  return child;
}

/** Waits for a started program, and gives what it wrote. */
export async function finish(child: ReturnType<typeof start>) {
  const [bytes, stderr, [status]] = await Promise.all([
    buffer(child.stdout),
    buffer(child.stderr),
    once(child, "close"),
  ]);
  const stdout = bytes.toString();
  return {
    status: status as number | null,
    bytes,
    stdout,
    stderr: stderr.toString(),
    /** Stdout as JSON Lines. */
    records: () =>
      stdout
        .split("\n")
        .filter(Boolean)
        .map((line) => JSON.parse(line)),
  };
}

export function runProgram(program: string, args: string[], options: Options = {}) {
  const child = start(program, args, options);
  child.stdin.end(options.stdin);
  return finish(child);
}

export function startTool(tool: string, args: string[] = [], options: Options = {}) {
  return start(process.execPath, [binOf(tool), ...args], options);
}

/** Runs a tool's built bin. */
export function runTool(tool: string, args: string[] = [], options: Options = {}) {
  return runProgram(process.execPath, [binOf(tool), ...args], options);
}

/** Runs a bash script, which fails if any stage of a pipe does. */
export function runShell(script: string, options: Options = {}) {
  return runProgram("bash", strictBash(script), options);
}

/** A temporary folder holding the given files, removed when the test ends. */
export function workFolder(files: Record<string, string | Uint8Array> = {}) {
  const folder = mkdtempSync(join(tmpdir(), "karakuri-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}
