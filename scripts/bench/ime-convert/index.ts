import { join } from "node:path";
import type { Bench, Benchmark } from "../support/benchmark.ts";
import { measure, median, peerCommand, withScratch } from "../support/measure.ts";
import { type Conversions, convertWithMozc } from "./mozc.ts";
import { type Case, readCases, readRows, score } from "./scoring.ts";
import { typeBySegments } from "./segments.ts";

const TARGETS = {
  right: 0.74,
  reverseRight: 0.935,
  segmentsRight: 0.7,
  trainedRight: 0.77,
  speedUp: 3,
  megabytes: 200,
};
const START_UP_RUNS = 5;
const LONG_LINE_CHARACTERS = [25_000, 100_000];

type Convert = (readings: string[]) => Promise<Conversions>;

const percent = (share: number, digits = 1): string => `${(100 * share).toFixed(digits)}%`;

function filter(bench: Bench, command: string[]): Convert {
  return async (readings) => {
    const run = await measure(command, { stdin: `${readings.join("\n")}\n` });
    const outputs = run.stdout.split("\n").slice(0, -1);
    bench.check(
      run.status === 0 && outputs.length === readings.length,
      `${command.join(" ")} lost lines: ${run.stderr}`,
    );
    return { ...run, outputs };
  };
}

const ours = (bench: Bench, ...args: string[]): Convert => filter(bench, ["ime-convert", ...args]);

/** Prints a row for each converter, and returns its figures. */
async function compare(
  bench: Bench,
  file: string,
  cases: Case[],
  converters: [name: string, convert: Convert][],
): Promise<{ right: number; speed: number; megabytes: number }[]> {
  const row = bench.table(
    file,
    "lines right",
    "first half",
    "second half",
    "character errors",
    "lines per CPU second",
    "MB",
  );
  const half = cases.length >> 1;
  const figures = [];
  for (const [name, convert] of converters) {
    const { outputs, cpuSeconds, peakMegabytes } = await convert(cases.map(({ reading }) => reading));
    const { right, characterErrors } = score(cases, outputs);
    const halves = [score(cases.slice(0, half), outputs), score(cases.slice(half), outputs.slice(half))];
    const speed = Math.round(cases.length / cpuSeconds);
    row(
      name,
      percent(right),
      ...halves.map((part) => percent(part.right)),
      percent(characterErrors, 2),
      speed,
      Math.round(peakMegabytes),
    );
    figures.push({ right, speed, megabytes: peakMegabytes });
  }
  return figures;
}

async function accuracy(bench: Bench, converters: [string, Convert][]): Promise<void> {
  const [own, peer] = await compare(bench, "dev.tsv", readCases(join(bench.data, "dev.tsv")), converters);
  const row = bench.table("target", "");
  row(`${percent(TARGETS.right)} right`, bench.target(own.right >= TARGETS.right));
  row(`under ${TARGETS.megabytes} MB`, bench.target(own.megabytes < TARGETS.megabytes));
  if (peer)
    row(`${TARGETS.speedUp} times the peer's speed`, bench.target(own.speed >= TARGETS.speedUp * peer.speed));
}

async function reverse(bench: Bench, peer: string | undefined): Promise<void> {
  const readers: [string, Convert][] = [["ime-convert --reverse", ours(bench, "--reverse")]];
  if (peer) readers.push(["peer", filter(bench, peerCommand(peer))]);
  for (const file of ["dev.tsv", "train.tsv"]) {
    const cases = readCases(join(bench.data, file)).map(({ reading, accepted: [text] }) => ({
      reading: text,
      accepted: [reading],
    }));
    const [own, other] = await compare(bench, file, cases, readers);
    const row = bench.table("target", "");
    row(`${percent(TARGETS.reverseRight)} right`, bench.target(own.right >= TARGETS.reverseRight));
    if (other) row("faster than the peer", bench.target(own.speed > other.speed));
  }
}

function segments(bench: Bench): void {
  const { lines, alone, inContext, whole } = typeBySegments(readCases(join(bench.data, "train.tsv")));
  const row = bench.table(
    "lines of train.tsv",
    "segments alone",
    "in context",
    "in one go",
    `${percent(TARGETS.segmentsRight)} right`,
  );
  row(
    lines,
    percent(alone),
    percent(inContext),
    percent(whole),
    bench.target(inContext >= TARGETS.segmentsRight),
  );
}

async function startUp(bench: Bench, converters: [string, Convert][]): Promise<void> {
  const row = bench.table("start-up", "seconds to the first answer");
  for (const [name, convert] of converters) {
    const seconds = [];
    for (let run = 0; run < START_UP_RUNS; run++)
      seconds.push((await convert(["あしたかれとあいます"])).wallSeconds);
    row(name, median(seconds).toFixed(2));
  }
}

async function awkward(bench: Bench): Promise<void> {
  const row = bench.table("awkward.tsv", "passed");
  for (const [mode, args] of Object.entries({ romaji: ["--kana"], convert: [] })) {
    const rows = readRows(join(bench.data, "awkward.tsv")).filter(([kind]) => kind === mode);
    const { outputs } = await ours(bench, ...args)(rows.map(([, input]) => input));
    const wrong = rows.filter(([, , ...accepted], i) => !accepted.includes(outputs[i]));
    for (const [, input] of wrong) bench.check(false, `${mode} of ${input} is wrong`);
    row(mode, `${rows.length - wrong.length} of ${rows.length}`);
  }
}

async function longLines(bench: Bench): Promise<void> {
  const row = bench.table("one line with no full stop, characters", "CPU seconds", "MB");
  const [reading, text] = ["でんしゃにのってがっこうへいきます、", "電車に乗って学校へ行きます、"];
  for (const characters of LONG_LINE_CHARACTERS) {
    const times = Math.ceil(characters / reading.length);
    const { outputs, cpuSeconds, peakMegabytes } = await ours(bench)([reading.repeat(times)]);
    bench.check(outputs[0] === text.repeat(times), `a line of ${characters} characters came out wrong`);
    row(characters, cpuSeconds.toFixed(2), Math.round(peakMegabytes));
  }
}

async function trained(bench: Bench, folder: string): Promise<void> {
  const model = join(folder, "train.model");
  const training = await measure(["ime-train", join(bench.data, "train.tsv"), "-o", model]);
  bench.check(training.status === 0, `ime-train failed: ${training.stderr}`);
  const converters: [string, Convert][] = [["ime-convert --model", ours(bench, "--model", model)]];
  const [{ right }] = await compare(bench, "dev.tsv", readCases(join(bench.data, "dev.tsv")), converters);
  const row = bench.table(
    "ime-train on train.tsv, CPU seconds",
    "MB",
    `${percent(TARGETS.trainedRight)} right`,
  );
  row(
    training.cpuSeconds.toFixed(1),
    Math.round(training.peakMegabytes),
    bench.target(right >= TARGETS.trainedRight),
  );
}

export default {
  usage:
    "DIR holds dev.tsv and train.tsv (a reading and its accepted texts, with tabs) and awkward.tsv. " +
    "The peer is mozc_emacs_helper or, for reverse, a command that prints the hiragana of each line of its input. " +
    "Sections: accuracy, held-out, segments, reverse, start-up, awkward, long, trained.",
  async run(bench) {
    const { peer } = bench;
    const converters: [string, Convert][] = [["ime-convert", ours(bench)]];
    const isMozc = peer?.includes("mozc_emacs_helper");
    if (peer && isMozc) converters.push(["Mozc", (readings) => convertWithMozc(peer, readings)]);
    if (bench.selects("accuracy")) await accuracy(bench, converters);
    if (bench.selects("held-out"))
      await compare(bench, "train.tsv", readCases(join(bench.data, "train.tsv")), converters);
    if (bench.selects("segments")) segments(bench);
    if (bench.selects("reverse")) await reverse(bench, isMozc ? undefined : peer);
    if (bench.selects("start-up")) await startUp(bench, converters);
    if (bench.selects("awkward")) await awkward(bench);
    if (bench.selects("long")) await longLines(bench);
    if (bench.selects("trained")) await withScratch((folder) => trained(bench, folder));
  },
} satisfies Benchmark;
