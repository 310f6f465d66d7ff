import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { TOOL_ENVIRONMENT } from "../../workspace/shell.ts";

export interface Measurement {
  status: number | null;
  stdout: string;
  bytes: Buffer;
  stderr: string;
  wallSeconds: number;
  /** User and system time, with that of the children it waited for. */
  cpuSeconds: number;
  peakMegabytes: number;
}

export interface MeasureOptions {
  stdin?: string | Uint8Array;
  cwd?: string;
  env?: NodeJS.ProcessEnv;
}

/** Runs a program under GNU time. Our tools are on its PATH. */
export async function measure(command: string[], options: MeasureOptions = {}): Promise<Measurement> {
  const report = join(tmpdir(), `karakuri-time-${crypto.randomUUID()}`);
  // Extra certificates cost Node 20 more at each start than a tool's own loading does.
  const env = { ...TOOL_ENVIRONMENT, NODE_EXTRA_CA_CERTS: undefined, ...options.env };
  const started = performance.now();
  const child = spawn("time", ["-q", "-f", "%U %S %M", "-o", report, ...command], { cwd: options.cwd, env });
  // A program may end without reading all of its input.
  child.stdin.on("error", () => {}).end(options.stdin);
  const [bytes, stderr, [status]] = await Promise.all([
    buffer(child.stdout),
    buffer(child.stderr),
    once(child, "close"),
  ]);
  const wallSeconds = (performance.now() - started) / 1000;
  const [user, system, kilobytes] = readFileSync(report, "utf8").split(" ").map(Number);
  rmSync(report);
  return {
    status,
    bytes,
    get stdout(): string {
      return bytes.toString();
    },
    stderr: stderr.toString(),
    wallSeconds,
    cpuSeconds: user + system,
    peakMegabytes: kilobytes / 1024,
  };
}

/** The words that run a user's shell command with further arguments, which stay text. */
export function peerCommand(peer: string, ...args: string[]): string[] {
  return ["bash", "-c", `${peer} "$@"`, "peer", ...args];
}

/** Runs a job with a temporary folder, which is removed afterwards. */
export async function withScratch<T>(job: (folder: string) => Promise<T>): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), "karakuri-bench-"));
  try {
    return await job(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

export function geometricMean(values: number[]): number {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}
