import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Bench, Benchmark } from "./support/benchmark.ts";
import { type Measurement, measure } from "./support/measure.ts";
import { unpack } from "./support/zip.ts";

function figures({ cpuSeconds, peakMegabytes }: Measurement): string[] {
  return [cpuSeconds.toFixed(2), peakMegabytes.toFixed(0)];
}

export default {
  usage: "DIR holds the contest's dfltTracesL.zip. Each trace is decoded to text, then encoded.",
  async run(bench: Bench): Promise<void> {
    const folder = unpack(join(bench.data, "dfltTracesL.zip"));
    const names = readdirSync(folder).filter((name) => name.endsWith(".nbt") && bench.selects(name));
    let longest: (string | number)[] = [];
    let mostBytes = 0;
    for (const name of names) {
      const nbt = readFileSync(join(folder, name));
      const decoded = await measure(["trace-decode"], { stdin: nbt });
      const encoded = await measure(["trace-encode"], { stdin: decoded.bytes });
      bench.check(encoded.bytes.equals(nbt), `${name} changed on the way`);
      if (nbt.length <= mostBytes) continue;
      mostBytes = nbt.length;
      longest = [name, nbt.length, ...figures(decoded), ...figures(encoded)];
    }
    const row = bench.table("traces", "longest", "bytes", "decode, CPU s", "MB", "encode, CPU s", "MB");
    row(names.length, ...longest);
  },
} satisfies Benchmark;
