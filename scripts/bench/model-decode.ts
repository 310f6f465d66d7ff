import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Bench, Benchmark } from "./support/benchmark.ts";
import { measure } from "./support/measure.ts";
import { unpack } from "./support/zip.ts";

function countBits(bytes: Uint8Array): number {
  let count = 0;
  for (const byte of bytes) for (let bits = byte; bits !== 0; bits &= bits - 1) count++;
  return count;
}

export default {
  usage: "DIR holds the contest's problemsF.zip and problemsL.zip. Each model is decoded, then encoded.",
  async run(bench: Bench): Promise<void> {
    const folder = unpack(join(bench.data, "problemsF.zip"), join(bench.data, "problemsL.zip"));
    const names = readdirSync(folder).filter((name) => name.endsWith(".mdl") && bench.selects(name));
    // Most models serve in several problems.
    const distinct = new Map(names.map((name) => [readFileSync(join(folder, name), "latin1"), name]));
    let largest: (string | number)[] = [];
    let mostVoxels = -1;
    for (const name of distinct.values()) {
      const mdl = readFileSync(join(folder, name));
      const decoded = await measure(["model-decode"], { stdin: mdl });
      const encoded = await measure(["model-encode"], { stdin: decoded.bytes });
      const voxels = countBits(mdl.subarray(1));
      bench.check(
        decoded.status === 0 && JSON.parse(decoded.stdout).count === voxels,
        `${name}: wrong count`,
      );
      bench.check(encoded.bytes.equals(mdl), `${name} changed on the way`);
      if (voxels <= mostVoxels) continue;
      mostVoxels = voxels;
      largest = [name, voxels, decoded.cpuSeconds.toFixed(2), encoded.cpuSeconds.toFixed(2)];
    }
    const row = bench.table("files", "distinct", "largest", "voxels", "decode, CPU s", "encode, CPU s");
    row(names.length, distinct.size, ...largest);
  },
} satisfies Benchmark;
