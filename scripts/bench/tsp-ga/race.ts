// Times each solver from its start until it first reports a tour within 0.01% of the optimum.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { ROOT } from "../../workspace/packages.ts";
import type { Bench } from "../support/benchmark.ts";
import { geometricMean, median, peerCommand } from "../support/measure.ts";
import type { Instance, Listing, Open } from "./instances.ts";

const CLOSE_ENOUGH = 1.0001;
const CUT_OFF_SECONDS = 60;
const SEEDS = [1, 2, 3];
const TICKS_PER_SECOND = 100;

/** Default settings, but it prints its progress and stops with its tour on a SIGINT. */
const OUR_SOLVER = `
import { readFileSync } from "node:fs";
import { readProblem, solveTour } from "${pathToFileURL(join(ROOT, "packages/tsp-ga/dist/index.js"))}";
const [file, seed, threads] = process.argv.slice(1);
const stop = new AbortController();
process.on("SIGINT", () => stop.abort());
const options = { seed: +seed, threads: +threads, signal: stop.signal, onProgress: (best) => console.log("best", best) };
const { stops } = await solveTour(readProblem(readFileSync(file, "utf8")), options);
console.log(JSON.stringify(stops.map(({ id }) => id)));`;

interface Finish {
  /** Infinity if the solver never got there. */
  wallSeconds: number;
  cpuSeconds: number;
  lastLine: string;
}

function cpuSecondsOf(pid: number | undefined): number {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ").slice(11, 13);
  return (Number(user) + Number(system)) / TICKS_PER_SECOND;
}

/** @param progress Captures the best length from a line of output. */
async function watch(
  [program, ...args]: string[],
  cwd: string,
  progress: RegExp,
  goal: number,
): Promise<Finish> {
  const began = performance.now();
  const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };
  const child = spawn(program, args, { cwd, env, stdio: ["ignore", "pipe", "inherit"] });
  const finish = { wallSeconds: Infinity, cpuSeconds: Infinity, lastLine: "" };
  const timer = setInterval(() => cpuSecondsOf(child.pid) > CUT_OFF_SECONDS && child.kill("SIGINT"), 500);
  child.on("exit", () => clearInterval(timer));
  createInterface({ input: child.stdout }).on("line", (line) => {
    finish.lastLine = line;
    if (finish.wallSeconds < Infinity || !(Number(progress.exec(line)?.[1]) <= goal)) return;
    finish.wallSeconds = (performance.now() - began) / 1000;
    finish.cpuSeconds = child.exitCode === null ? cpuSecondsOf(child.pid) : finish.wallSeconds;
    child.kill("SIGINT");
  });
  await once(child, "close");
  return finish;
}

async function timeOurs(bench: Bench, instance: Instance, goal: number, threads: number): Promise<number> {
  const times = [];
  for (const seed of SEEDS) {
    const command = [
      process.execPath,
      "--input-type=module",
      "-e",
      OUR_SOLVER,
      instance.path,
      `${seed}`,
      `${threads}`,
    ];
    const { wallSeconds, lastLine } = await watch(command, ROOT, /^best (\d+)/, goal);
    const length = instance.measure(JSON.parse(lastLine));
    bench.check(
      wallSeconds < Infinity ? length <= goal : length > goal,
      `${instance.path}: its tour measures ${length}`,
    );
    times.push(wallSeconds);
  }
  return median(times);
}

/** The peers have one thread, so their CPU time is their wall time on an idle machine. Both restart by themselves. */
async function timePeer(peer: string, { path }: Instance, goal: number): Promise<number> {
  const folder = dirname(path);
  if (/lkh/i.test(peer)) {
    writeFileSync(join(folder, "lkh.par"), `PROBLEM_FILE = ${path}\nRUNS = 1000\n`);
    return (await watch(peerCommand(peer, "lkh.par"), folder, /^\* \d+: Cost = (\d+)/, goal)).cpuSeconds;
  }
  const command = peerCommand(`stdbuf -oL ${peer}`, "1000", "eax", "100", "30", path);
  return (await watch(command, folder, /^\d+: (\d+) /, goal)).cpuSeconds;
}

export async function race(bench: Bench, cases: Listing[], open: Open): Promise<void> {
  type Runner = [heading: string, time: (instance: Instance, goal: number) => Promise<number>];
  const ours = [2, 1]
    .filter((threads) => bench.options.threads?.includes(`${threads}`) ?? true)
    .map(
      (threads): Runner => [
        `tsp-ga --threads ${threads}`,
        (instance, goal) => timeOurs(bench, instance, goal, threads),
      ],
    );
  const peers = bench.peers.map(
    (peer): Runner => [
      /lkh/i.test(peer) ? "LKH" : "GA-EAX",
      (instance, goal) => timePeer(peer, instance, goal),
    ],
  );
  const runners = [...ours, ...peers];
  const row = bench.table("Seconds to 0.01%", ...runners.map(([heading]) => heading));
  const columns = runners.map((): number[] => []);
  for (const listing of cases) {
    const instance = open(listing);
    const cells = [];
    for (const [column, [, time]] of runners.entries()) {
      const seconds = await time(instance, listing.optimum * CLOSE_ENOUGH);
      columns[column].push(Math.min(seconds, CUT_OFF_SECONDS));
      cells.push(seconds === Infinity ? "not reached" : seconds.toFixed(2));
    }
    row(listing.name, ...cells);
  }
  row(
    `geometric mean, a miss as ${CUT_OFF_SECONDS}`,
    ...columns.map((times) => geometricMean(times).toFixed(2)),
  );
}
