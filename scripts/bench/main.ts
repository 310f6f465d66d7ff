// npm run bench -- <tool> --data DIR [--peer COMMAND] [--only PATTERN]
import { existsSync, readdirSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import type { Bench, Benchmark } from "./support/benchmark.ts";

const USAGE = "Usage: npm run bench -- <tool> --data DIR [--peer COMMAND] [--only PATTERN]";

function leave(message: string): never {
  console.error(message);
  process.exit(2);
}

async function load(name: string | undefined): Promise<Benchmark> {
  const names = readdirSync(import.meta.dirname)
    .map((entry) => basename(entry, ".ts"))
    .filter((entry) => entry !== "main" && entry !== "support");
  if (!name || !names.includes(name)) leave(`${USAGE}\nBenchmarks: ${names.join(", ")}`);
  const file = join(import.meta.dirname, `${name}.ts`);
  const path = existsSync(file) ? file : join(import.meta.dirname, name, "index.ts");
  return (await import(pathToFileURL(path).href)).default;
}

function printRow(...cells: (string | number)[]): void {
  console.log(`| ${cells.join(" | ")} |`);
}

const [name, ...args] = process.argv.slice(2);
const benchmark = await load(name);
const ownOptions = Object.entries(benchmark.options ?? {});
const help = [USAGE, benchmark.usage, ...ownOptions.map(([key, meaning]) => `  --${key}: ${meaning}`)].join(
  "\n",
);
const { values } = parseArgs({
  args,
  options: {
    ...Object.fromEntries(ownOptions.map(([key]) => [key, { type: "string" } as const])),
    data: { type: "string" },
    peer: { type: "string", multiple: true, default: [] },
    only: { type: "string", default: "" },
    help: { type: "boolean" },
  },
});
const { data, peer: peers, only, help: wantsHelp, ...options } = values;
if (wantsHelp) leave(help);

const bench: Bench = {
  get data(): string {
    // npm moves to the repository's root, and leaves the user's folder in INIT_CWD.
    return data === undefined ? leave(help) : resolve(process.env.INIT_CWD ?? "", data);
  },
  peer: peers[0],
  peers,
  options,
  selects: (caseName) => new RegExp(only).test(caseName),
  table(...headings) {
    console.log();
    printRow(...headings);
    printRow(...headings.map(() => "---"));
    return printRow;
  },
  check(isRight, message) {
    if (isRight) return;
    console.error(`WRONG: ${message}`);
    process.exitCode = 1;
  },
  target: (isMet) => (isMet ? "met" : "missed"),
};
await benchmark.run(bench);
