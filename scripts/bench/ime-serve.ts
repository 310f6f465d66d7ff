// Types sentences key by key through the protocol of `mozc_emacs_helper`, and times each reply. Linux only.
import { spawn, spawnSync } from "node:child_process";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { TOOL_ENVIRONMENT } from "../workspace/shell.ts";
import { preeditOf, usageOf, withMozcHome } from "./ime-convert/mozc.ts";
import { type Case, readCases } from "./ime-convert/scoring.ts";
import type { Bench, Benchmark } from "./support/benchmark.ts";
import { median, withScratch } from "./support/measure.ts";

const DEFAULT_SENTENCES = 200;
const KILLS = 5;

interface Timed {
  reply: string;
  milliseconds: number;
}

interface Helper {
  send(key: string): Promise<Timed>;
  /** From starting the helper to its reply to a first key. */
  startMilliseconds: number;
  pid: number;
  /** The processes that convert for it. */
  servers(): number[];
}

type Job = (helper: Helper) => Promise<void>;

async function withHelper(
  [program, ...args]: string[],
  options: { env: NodeJS.ProcessEnv; uid?: number; gid?: number },
  servers: Helper["servers"],
  job: Job,
): Promise<void> {
  const started = performance.now();
  const child = spawn(program, ["--suppress_stderr", ...args], options);
  const replies = createInterface(child.stdout)[Symbol.asyncIterator]();
  const ask = async (request: string): Promise<Timed> => {
    const asked = performance.now();
    child.stdin.write(`(1 ${request})\n`);
    return { reply: (await replies.next()).value, milliseconds: performance.now() - asked };
  };
  const send = (key: string): Promise<Timed> => ask(`SendKey 1 ${key}`);
  try {
    await replies.next();
    await ask("CreateSession");
    await send("on");
    await job({ send, startMilliseconds: performance.now() - started, pid: child.pid as number, servers });
  } finally {
    child.kill();
  }
}

function withOurs(args: string[], job: Job): Promise<void> {
  return withScratch((home) => {
    const folders = { HOME: home, XDG_RUNTIME_DIR: home, XDG_STATE_HOME: home };
    const env = { ...TOOL_ENVIRONMENT, NODE_EXTRA_CA_CERTS: undefined, ...folders };
    const servers = (): number[] =>
      (spawnSync("ime-serve", ["--status"], { env }).stdout.toString().match(/^\d+/gm) ?? []).map(Number);
    return withHelper(["ime-serve", ...args], { env }, servers, job);
  });
}

function withMozc(program: string, job: Job): Promise<void> {
  return withMozcHome(({ options, servers }) => withHelper([program], options, servers, job));
}

async function typeKana({ send }: Helper, reading: string): Promise<Timed[]> {
  const replies: Timed[] = [];
  for (const kana of reading) replies.push(await send(JSON.stringify(kana)));
  return replies;
}

function spread(replies: Timed[]): string {
  const times = replies.map(({ milliseconds }) => milliseconds).sort((a, b) => a - b);
  return `${median(times).toFixed(1)} / ${times[Math.floor(0.99 * times.length)].toFixed(1)}`;
}

async function typeAll(bench: Bench, helper: Helper, cases: Case[]): Promise<string[]> {
  const [typing, converting, listing]: Timed[][] = [[], [], []];
  for (const { reading } of cases) {
    typing.push(...(await typeKana(helper, reading)));
    converting.push(await helper.send("space"));
    listing.push(await helper.send("space"));
    const shown = preeditOf((await helper.send("up")).reply);
    const { reply } = await helper.send("enter");
    bench.check(
      reply.includes(`(value . "${shown}")`),
      `${reading}: showed ${shown}, but committed ${reply}`,
    );
  }
  return [typing, converting, listing].map(spread);
}

/** Types two sets of sentences. By the second, start-up and most compiling are over. */
async function measure(bench: Bench, helper: Helper, first: Case[], second: Case[]): Promise<string[]> {
  const pids = [helper.pid, ...helper.servers()];
  const spreads = await typeAll(bench, helper, first);
  const cold = usageOf(pids);
  await typeAll(bench, helper, second);
  const warm = usageOf(pids);
  return [
    helper.startMilliseconds.toFixed(0),
    ...spreads,
    ((1000 * cold.cpuSeconds) / first.length).toFixed(1),
    ((1000 * (warm.cpuSeconds - cold.cpuSeconds)) / second.length).toFixed(1),
    warm.peakMegabytes.toFixed(0),
  ];
}

async function timeRecovery(bench: Bench, helper: Helper, cases: Case[]): Promise<void> {
  const times: number[] = [];
  for (const { reading } of cases.slice(0, KILLS)) {
    await typeKana(helper, reading);
    const shown = preeditOf((await helper.send("space")).reply);
    process.kill(helper.servers()[0], "SIGKILL");
    const { reply, milliseconds } = await helper.send("enter");
    bench.check(reply.includes(`(value . "${shown}")`), `${reading}: lost ${shown} with the converter`);
    times.push(milliseconds);
  }
  bench.table("kills in mid-sentence", "median ms to the next reply")(times.length, median(times).toFixed(0));
}

export default {
  usage: "The data directory holds dev.tsv. The peer is the path of mozc_emacs_helper.",
  options: { sentences: `How many lines to type, evenly spaced (default ${DEFAULT_SENTENCES})` },
  async run(bench) {
    const all = readCases(join(bench.data, "dev.tsv"));
    const stride = Math.ceil(all.length / Number(bench.options.sentences ?? DEFAULT_SENTENCES));
    const cases = all.filter((_, i) => i % stride === 0);
    const laterCases = all.filter((_, i) => i % stride === Math.floor(stride / 2));
    const row = bench.table(
      "helper",
      "start ms",
      "a kana, ms",
      "convert, ms",
      "open the list, ms",
      "CPU ms a sentence",
      "once warm",
      "peak MB",
    );
    const measured =
      (name: string): Job =>
      async (helper) =>
        row(name, ...(await measure(bench, helper, cases, laterCases)));
    await withOurs([], measured("ime-serve"));
    await withOurs(["--in-process"], measured("ime-serve --in-process"));
    await withOurs(["--no-history", "--no-suggestions"], measured("ime-serve, no history or suggestions"));
    if (bench.peer) await withMozc(bench.peer, measured("Mozc, no history or suggestions"));
    await withOurs([], (helper) => timeRecovery(bench, helper, cases));
  },
} satisfies Benchmark;
