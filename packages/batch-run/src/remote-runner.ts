import { spawn } from "node:child_process";
import { existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { createInterface } from "node:readline";
import { LEDGER_VARIABLE, STDIN_NAME_VARIABLE, THREADS_VARIABLE } from "@karakuri/cli/environment";
import { host } from "@karakuri/cli/host";
import {
  type Ending,
  MAX_STDERR_CHARACTERS,
  type Order,
  type Runner,
  type RunnerSettings,
  toolPath,
} from "./runner.ts";
import { shellWord, TIMEOUT_STATUS } from "./script.ts";

/** What ssh gives when it cannot connect. */
const NOT_RUN_STATUS = 255;

const RETURNED_ENDINGS = ["", ".stderr", ".ledger"];

/** parallel sends no files to `:`, this machine. Only there does a job inherit this, which says where they are. */
const SCRATCH_VARIABLE = "KARAKURI_SCRATCH";

/** Columns of GNU parallel's job log. */
const LogColumn = { sequence: 0, seconds: 3, status: 6, signal: 7 } as const;

/**
 * Writes the two files that travel to a host. They have plain names, and the user's names and pipeline travel
 * inside one, so that neither parallel, rsync nor the remote login shell ever parses them.
 */
function stage({ input, output }: Order, { script, timeout }: RunnerSettings): void {
  const id = basename(output);
  symlinkSync(resolve(input), `${output}.input`);
  writeFileSync(
    `${output}.sh`,
    `job=$(cd "$(dirname "$0")" && pwd)/${id}
exec >"$job" 2>"$job.stderr" <"$job.input"
export ${LEDGER_VARIABLE}="$job.ledger"
: >"$job.ledger"
folder=$(mktemp -d) || exit ${NOT_RUN_STATUS}
trap 'rm -rf "$folder"' EXIT
export FILE="$folder"/${shellWord(basename(input))} ${STDIN_NAME_VARIABLE}=${shellWord(input)} ${THREADS_VARIABLE}=1
ln -s "$job.input" "$FILE" || exit ${NOT_RUN_STATUS}
timeout -k 1 ${timeout} bash --norc -c ${shellWord(script)}
`,
  );
}

function parallelArguments(hosts: string, { jobs }: RunnerSettings): string[] {
  return [
    ["--plain", "--joblog", "-", "--sshlogin", hosts, "--jobs", String(jobs ?? "100%")],
    // Each job gets a folder of its own on the host, which is removed afterwards. -L sends what a link points to.
    ["--workdir", "...", "--cleanup", "--rsync-opts", "-LRz"],
    ["--transferfile", "{}.sh", "--transferfile", "{}.input"],
    RETURNED_ENDINGS.flatMap((ending) => ["--return", `{}${ending}`]),
    ["--quote", "bash", "-c", `exec bash "\${${SCRATCH_VARIABLE}:-.}/$0"`, "{}.sh"],
  ].flat();
}

function notRun(complaints: string): Ending {
  const stderr = complaints || "no result came back from the host";
  return { status: NOT_RUN_STATUS, seconds: 0, stderr, ledger: "", timedOut: false };
}

function endingOf(
  fields: string[],
  { output }: Order,
  { timeout }: RunnerSettings,
  complaints: string,
): Ending {
  const seconds = Number(fields[LogColumn.seconds]);
  if (RETURNED_ENDINGS.some((ending) => !existsSync(output + ending))) return notRun(complaints);
  const signal = Number(fields[LogColumn.signal]);
  const status = signal > 0 ? 128 + signal : Number(fields[LogColumn.status]);
  const stderr = readFileSync(`${output}.stderr`, "utf8").slice(0, MAX_STDERR_CHARACTERS);
  const ledger = readFileSync(`${output}.ledger`, "utf8");
  return { status, seconds, stderr, ledger, timedOut: timeout > 0 && status === TIMEOUT_STATUS };
}

/** Hands the orders, whose outputs are all in one folder, to GNU parallel, which runs them over ssh. */
export function runOnHosts(orders: Order[], settings: RunnerSettings, hosts: string): Runner {
  for (const order of orders) stage(order, settings);
  const parallel = spawn("parallel", parallelArguments(hosts, settings), {
    cwd: dirname(orders[0].output),
    detached: true,
    env: { ...host.env, PATH: toolPath(), [SCRATCH_VARIABLE]: dirname(orders[0].output) },
  });
  parallel.stdin.on("error", () => {}).end(orders.map(({ output }) => `${basename(output)}\n`).join(""));

  let complaints = "";
  parallel.stderr.setEncoding("utf8").on("data", (text: string) => {
    complaints += text.slice(0, MAX_STDERR_CHARACTERS - complaints.length);
  });
  parallel.on("error", () => {
    complaints = "--hosts needs GNU parallel, which could not be started";
  });

  const settlers: ((ending: Ending) => void)[] = [];
  const endings = orders.map(() => new Promise<Ending>((settle) => settlers.push(settle)));
  createInterface({ input: parallel.stdout }).on("line", (line) => {
    const fields = line.split("\t");
    const index = Number(fields[LogColumn.sequence]) - 1;
    if (index in orders) settlers[index](endingOf(fields, orders[index], settings, complaints));
  });
  parallel.on("close", () => {
    for (const settle of settlers) settle(notRun(complaints));
  });
  return {
    endings,
    stop(): void {
      if (parallel.pid && parallel.exitCode === null) host.kill(-parallel.pid, "SIGTERM");
    },
  };
}
