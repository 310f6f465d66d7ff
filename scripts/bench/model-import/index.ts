import type { Bench, Benchmark } from "../support/benchmark.ts";
import { measure } from "../support/measure.ts";
import { asciiStl, binaryStl, makeSphere, obj } from "./sphere.ts";

const SPHERE_VOLUME = (4 / 3) * Math.PI;
const MAX_VOLUME_ERROR = 0.02;
const TARGET = { seconds: 10, megabytes: 1024 };
const MILLION_RINGS = 500;

const CASES: [title: string, resolution: number, make: () => Uint8Array | string][] = [
  ["10,000 triangles, binary STL", 100, () => binaryStl(makeSphere(50))],
  ["the same, one in 23 missing", 100, () => binaryStl(makeSphere(50, (face) => face % 23 !== 0))],
  ["a million, binary STL", 250, () => binaryStl(makeSphere(MILLION_RINGS))],
  [
    "a million, one in 23 missing",
    250,
    () => binaryStl(makeSphere(MILLION_RINGS, (face) => face % 23 !== 0)),
  ],
  ["a million, OBJ", 250, () => obj(makeSphere(MILLION_RINGS))],
  ["a million, ASCII STL", 250, () => asciiStl(makeSphere(MILLION_RINGS))],
];

export default {
  usage: "Imports spheres that it makes itself, and checks their volume. It needs no data.",
  async run(bench: Bench): Promise<void> {
    const row = bench.table("sphere", "resolution", "volume error", "CPU s", "MB", "within 10 s and 1 GB");
    for (const [title, resolution, make] of CASES.filter(([title]) => bench.selects(title))) {
      const run = await measure(["model-import", "--resolution", String(resolution)], { stdin: make() });
      const { runs = [], scale } = JSON.parse(run.stdout || "{}");
      const voxels = runs.reduce((sum: number, [, , , length]: number[]) => sum + length, 0);
      const error = (voxels * scale ** 3) / SPHERE_VOLUME - 1;
      bench.check(
        Math.abs(error) <= MAX_VOLUME_ERROR,
        `${title}: the volume is off by ${error} ${run.stderr}`,
      );
      const isWithin = run.cpuSeconds < TARGET.seconds && run.peakMegabytes < TARGET.megabytes;
      const figures = [
        `${(100 * error).toFixed(2)}%`,
        run.cpuSeconds.toFixed(2),
        run.peakMegabytes.toFixed(0),
      ];
      row(title, resolution, ...figures, bench.target(isWithin));
    }
  },
} satisfies Benchmark;
