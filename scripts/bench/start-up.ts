import { binOf, listTools } from "../workspace/packages.ts";
import type { Benchmark } from "./support/benchmark.ts";
import { measure, median } from "./support/measure.ts";

const RUNS = 9;
const MAX_RATIO = 2;

export default {
  usage: "Times each tool's --help beside a bare Node. It needs no data.",
  async run(bench) {
    async function milliseconds(...args: string[]): Promise<number> {
      const { status, wallSeconds } = await measure([process.execPath, ...args]);
      bench.check(status === 0, `${args.join(" ")} failed`);
      return 1000 * wallSeconds;
    }

    const row = bench.table("Tool", "--help, ms", "node -e 0, ms", "Ratio", `At most ${MAX_RATIO}`);
    for (const { name } of listTools().filter((tool) => bench.selects(tool.name))) {
      const [ours, bare]: number[][] = [[], []];
      for (let run = 0; run < RUNS; run++) {
        ours.push(await milliseconds(binOf(name), "--help"));
        bare.push(await milliseconds("-e", "0"));
      }
      const ratio = median(ours) / median(bare);
      row(
        name,
        median(ours).toFixed(0),
        median(bare).toFixed(0),
        ratio.toFixed(1),
        bench.target(ratio <= MAX_RATIO),
      );
    }
  },
} satisfies Benchmark;
