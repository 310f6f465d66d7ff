/** Drives Mozc through `mozc_emacs_helper`, with learning and suggestions off. Linux only. */

import { spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { withScratch } from "../support/measure.ts";

export interface Conversions {
  outputs: string[];
  wallSeconds: number;
  cpuSeconds: number;
  peakMegabytes: number;
}

/** Mozc's settings as a protocol buffer: incognito, no history, no suggestions. */
const CONFIG = Buffer.from("a00101900302a00600a80600b00600", "hex");
/** Mozc refuses to run as root. */
const NOBODY = 65534;
const TICKS_PER_SECOND = 100;
const REQUESTS_PER_LINE = 4;
/** The greeting, and the replies to creating a session and turning it on. */
const OPENING_REPLIES = 3;

function furnish(home: string, owner: number | undefined): void {
  mkdirSync(join(home, ".config/mozc"), { recursive: true });
  writeFileSync(join(home, ".config/mozc/config1.db"), CONFIG);
  if (owner === undefined) return;
  for (const path of ["", ".config", ".config/mozc", ".config/mozc/config1.db"])
    chownSync(join(home, path), owner, owner);
}

/** The helper starts a server that outlives it. Ours is the one with our home folder. */
function serversOf(home: string): number[] {
  const isOurs = (pid: string): boolean => {
    try {
      const read = (name: string): string => readFileSync(`/proc/${pid}/${name}`, "utf8");
      return read("comm") === "mozc_server\n" && read("environ").split("\0").includes(`HOME=${home}`);
    } catch {
      return false;
    }
  };
  return readdirSync("/proc").filter(isOurs).map(Number);
}

/** How to start the helper, and how to find the servers that it has started. */
interface Setting {
  options: { env: NodeJS.ProcessEnv; uid?: number; gid?: number };
  servers: () => number[];
}

/** Runs a job with a home folder of its own for Mozc, and then ends the servers. */
export function withMozcHome<T>(job: (setting: Setting) => Promise<T>): Promise<T> {
  return withScratch(async (home) => {
    const uid = process.getuid?.() === 0 ? NOBODY : undefined;
    furnish(home, uid);
    const options = { env: { HOME: home, PATH: process.env.PATH }, uid, gid: uid };
    try {
      return await job({ options, servers: () => serversOf(home) });
    } finally {
      for (const pid of serversOf(home)) process.kill(pid, "SIGKILL");
    }
  });
}

export function usageOf(pids: number[]): Pick<Conversions, "cpuSeconds" | "peakMegabytes"> {
  let [ticks, kilobytes] = [0, 0];
  for (const pid of pids) {
    const fields = readFileSync(`/proc/${pid}/stat`, "utf8")
      .replace(/^.*\) /, "")
      .split(" ");
    ticks += Number(fields[11]) + Number(fields[12]);
    kilobytes += Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]);
  }
  return { cpuSeconds: ticks / TICKS_PER_SECOND, peakMegabytes: kilobytes / 1024 };
}

export function preeditOf(reply: string): string {
  const segments = reply.matchAll(
    /\(annotation \. (?:highlight|underline)\)\(value \. "((?:[^"\\]|\\.)*)"\)/g,
  );
  return [...segments].map(([, value]) => value.replace(/\\(.)/g, "$1")).join("");
}

export function convertWithMozc(helper: string, readings: string[]): Promise<Conversions> {
  return withMozcHome((setting) => convertIn(setting, helper, readings));
}

async function convertIn(
  { options, servers }: Setting,
  helper: string,
  readings: string[],
): Promise<Conversions> {
  const started = performance.now();
  const child = spawn(helper, ["--suppress_stderr"], options);
  try {
    await once(child, "spawn");
    const keys = [
      "on",
      ...readings.flatMap((reading) => [JSON.stringify(reading), "space", "escape", "escape"]),
    ];
    child.stdin.write(`(1 CreateSession)\n${keys.map((key) => `(1 SendKey 1 ${key})\n`).join("")}`);
    const outputs: string[] = [];
    let replies = 0;
    for await (const reply of createInterface(child.stdout)) {
      if ((replies++ - OPENING_REPLIES) % REQUESTS_PER_LINE === 1) outputs.push(preeditOf(reply));
      if (outputs.length === readings.length) break;
    }
    const wallSeconds = (performance.now() - started) / 1000;
    return { outputs, wallSeconds, ...usageOf([child.pid as number, ...servers()]) };
  } finally {
    child.kill();
  }
}
