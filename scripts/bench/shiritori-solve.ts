import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Chain } from "@karakuri/core/records/chain";
import type { Verdict } from "@karakuri/core/records/verdict";
import { Random } from "@karakuri/runtime";
import type { Bench, Benchmark } from "./support/benchmark.ts";
import { type Measurement, measure, peerCommand } from "./support/measure.ts";

const LONGEST: Record<string, number> = { "devquiz-46.txt": 24, "devquiz-187.txt": 178 };
const VERDICT_SECONDS = 1;
const CHAIN_SECONDS = 5;
const KANA =
  "あいうえおかきくけこさしすせそたちつてとなにぬねのはひふへほまみむめもやゆよらりるれろわがぎぐげござじずぜぞだでどばびぶべぼぱぴぷぺぽ";

/** Distinct words whose first and last letters are skewed in different ways, as in a real language. */
function randomKanaWords(count: number): string[] {
  const random = new Random(1);
  const endings = [...KANA];
  random.shuffle(endings);
  const skewed = (): number => Math.floor(random.float() ** 2 * KANA.length);
  const any = (): string => KANA[random.below(KANA.length)];
  const words = new Set<string>();
  while (words.size < count) words.add(KANA[skewed()] + any() + any() + any() + endings[skewed()]);
  return [...words];
}

/** Runs a case on our tool and each peer. `check` describes the result. */
type Report = (
  name: string,
  words: string[],
  args: string[],
  seconds: number,
  check: (run: Measurement) => string,
) => Promise<void>;

function reporter(bench: Bench): Report {
  const row = bench.table("solver", "case", "result", "wall s", "CPU s", "MB", "target");
  return async (name, words, args, seconds, check): Promise<void> => {
    if (!bench.selects(name)) return;
    const commands = [["shiritori-solve", ...args], ...bench.peers.map((peer) => peerCommand(peer, ...args))];
    for (const [i, command] of commands.entries()) {
      const run = await measure(command, { stdin: words.join("\n") });
      const figures = [run.wallSeconds.toFixed(2), run.cpuSeconds.toFixed(2), run.peakMegabytes.toFixed(0)];
      row(i === 0 ? "ours" : "peer", name, check(run), ...figures, bench.target(run.wallSeconds < seconds));
    }
  };
}

function checkChain(bench: Bench, { stdout }: Measurement, words: string[], longest?: number): string {
  const chain: Chain = JSON.parse(stdout);
  const unused = new Set(words);
  const isChain = chain.words.every(
    (word, i) => unused.delete(word) && (i === 0 || chain.words[i - 1].endsWith(word[0])),
  );
  bench.check(isChain, "the chain is broken");
  bench.check(chain.words.length === (longest ?? chain.length), `expected ${longest} words`);
  return `${chain.words.length} words, ${chain.stopped}`;
}

/** With no letter given every word is judged, which answers for all letters at once. */
function checkVerdict(bench: Bench, { stdout }: Measurement, expected: string[]): string {
  const { winning, losing, undecided }: Verdict = JSON.parse(stdout);
  bench.check(
    undecided.length === 0 && winning.toSorted().join() === expected.toSorted().join(),
    "wrong winning words",
  );
  return `${winning.length} win, ${losing.length} lose`;
}

export default {
  usage:
    "DIR holds the DevQuiz 2010 dictionaries and answers.tsv. A peer takes our options and stdin, and prints our records.",
  async run(bench) {
    const linesOf = (file: string): string[] =>
      readFileSync(join(bench.data, file), "utf8").trim().split("\n");
    const answers = linesOf("answers.tsv").map((line) => line.split("\t"));
    const report = reporter(bench);
    for (const [file, longest] of Object.entries(LONGEST)) {
      const words = linesOf(file);
      const winning = answers.flatMap(([name, , list]) =>
        name === file && list !== "-" ? list.split(" ") : [],
      );
      await report(`${file}, every word`, words, [], VERDICT_SECONDS, (run) =>
        checkVerdict(bench, run, winning),
      );
      await report(`${file}, longest`, words, ["--longest"], CHAIN_SECONDS, (run) =>
        checkChain(bench, run, words, longest),
      );
    }
    for (const count of [100_000, 1_000_000]) {
      const words = randomKanaWords(count);
      await report(`${count} kana words, longest`, words, ["--longest"], CHAIN_SECONDS, (run) =>
        checkChain(bench, run, words),
      );
    }
  },
} satisfies Benchmark;
