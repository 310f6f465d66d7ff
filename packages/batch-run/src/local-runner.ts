import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism, constants } from "node:os";
import { resolve } from "node:path";
import { LEDGER_VARIABLE, STDIN_NAME_VARIABLE, THREADS_VARIABLE } from "@karakuri/cli/environment";
import { host } from "@karakuri/cli/host";
import pLimit from "p-limit";
import {
  type Ending,
  MAX_STDERR_CHARACTERS,
  type Order,
  type Runner,
  type RunnerSettings,
  toolPath,
} from "./runner.ts";
import { TIMEOUT_STATUS } from "./script.ts";

const GRACE_SECONDS = 1;

/**
 * Descriptor 3 closes when batch-run dies, even by SIGKILL, and this then ends the job's process group. It is
 * forked twice so that a `wait` in the pipeline does not wait for it.
 */
const WATCHDOG = `( (trap '' TERM; read -u 3; kill -TERM 0; sleep ${GRACE_SECONDS}; kill -KILL 0) </dev/null &>/dev/null & )
exec 3<&-`;

function environmentFor({ input, output }: Order, threads: number): NodeJS.ProcessEnv {
  return {
    [THREADS_VARIABLE]: String(threads),
    ...host.env,
    PATH: toolPath(),
    // Absolute, so that it never begins with a dash.
    FILE: resolve(input),
    [STDIN_NAME_VARIABLE]: input,
    [LEDGER_VARIABLE]: `${output}.ledger`,
  };
}

async function runOne(
  order: Order,
  { script, timeout }: RunnerSettings,
  threads: number,
  groups: Set<number>,
): Promise<Ending> {
  await order.onStart();
  writeFileSync(`${order.output}.ledger`, "");
  const started = performance.now();
  const files = [openSync(order.input, "r"), openSync(order.output, "w")];
  const child = spawn("bash", ["--norc", "-c", `${WATCHDOG}\n${script}`], {
    detached: true,
    stdio: [...files, "pipe", "pipe"],
    env: environmentFor(order, threads),
  });
  for (const file of files) closeSync(file);
  await once(child, "spawn");
  const group = -(child.pid as number);
  groups.add(group);

  let stderr = "";
  let timedOut = false;
  const errors = child.stderr?.setEncoding("utf8") as NonNullable<typeof child.stderr>;
  errors.on("data", (text: string) => {
    stderr += text.slice(0, MAX_STDERR_CHARACTERS - stderr.length);
  });
  const force = (): void => {
    host.kill(group, "SIGKILL");
    errors.destroy();
  };
  const expire = (): void => {
    timedOut = true;
    host.kill(group, "SIGTERM");
    timer = setTimeout(force, GRACE_SECONDS * 1000);
  };
  let timer = timeout > 0 ? setTimeout(expire, timeout * 1000) : undefined;

  // Stderr closes when the last stage has ended, background ones included.
  const [[code, signal]] = await Promise.all([once(child, "exit"), once(errors, "close")]);
  clearTimeout(timer);
  force();
  groups.delete(group);
  const status = timedOut ? TIMEOUT_STATUS : (code ?? 128 + constants.signals[signal as NodeJS.Signals]);
  const ledger = readFileSync(`${order.output}.ledger`, "utf8");
  return { status, seconds: (performance.now() - started) / 1000, stderr, ledger, timedOut };
}

/** Runs a job on each core. With fewer jobs than cores, the tools in them get the rest as threads. */
export function runLocally(orders: Order[], settings: RunnerSettings): Runner {
  const cores = availableParallelism();
  const jobs = Math.max(1, Math.min(settings.jobs ?? cores, orders.length));
  const threads = Math.max(1, Math.floor(cores / jobs));
  const limit = pLimit(jobs);
  const groups = new Set<number>();
  return {
    endings: orders.map((order) => limit(runOne, order, settings, threads, groups)),
    stop(): void {
      limit.clearQueue();
      for (const group of groups) host.kill(group, "SIGTERM");
    },
  };
}
