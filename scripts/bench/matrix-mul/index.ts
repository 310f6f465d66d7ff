import { createRequire } from "node:module";
import { join } from "node:path";
import type { Bench, Benchmark } from "../support/benchmark.ts";
import { measure, peerCommand, withScratch } from "../support/measure.ts";

const SIDE = 2000;
const BYTES = Float64Array.BYTES_PER_ELEMENT;
/** ml-matrix is timed on this many rows of A, since its time is in proportion to them. */
const ML_MATRIX_ROWS = 400;

type Python = (...args: string[]) => ReturnType<typeof measure>;

async function checkFormats(bench: Bench, python: Python, folder: string): Promise<void> {
  const cases = (await python("formats", folder)).stdout.trim().split("\n");
  for (const [name, extension] of cases.map((line) => line.split(" "))) {
    const [a, b, product] = ["a", "b", "product"].map((part) => join(folder, `${name}.${part}.${extension}`));
    const { stderr } = await measure(["matrix-mul", a, b, "-o", product]);
    bench.check(
      (await python("judge", join(folder, `${name}.want`), product)).status === 0,
      `${name} ${stderr}`,
    );
  }
  console.log(`${cases.length} forms of file were judged by NumPy, SciPy and pandas.`);
}

async function timeLibrary(threads: number): Promise<number> {
  const script = `import { createMatrix, multiply } from "@karakuri/matrix-mul";
    const [a, b] = [0, 1].map(() => createMatrix(${SIDE}, ${SIDE}));
    for (const { values } of [a, b]) for (let i = 0; i < values.length; i++) values[i] = Math.random();
    const started = performance.now();
    await multiply([a, b], { threads: ${threads} });
    console.log((performance.now() - started) / 1000);`;
  return Number((await measure(["node", "--input-type=module", "-e", script])).stdout);
}

function timeMlMatrix(folder: string): number {
  const { Matrix } = createRequire(join(folder, "index.js"))("ml-matrix");
  const [a, b] = [Matrix.rand(ML_MATRIX_ROWS, SIDE), Matrix.rand(SIDE, SIDE)];
  const started = performance.now();
  a.mmul(b);
  return ((performance.now() - started) / 1000) * (SIDE / ML_MATRIX_ROWS);
}

async function timeProducts(bench: Bench, numpySeconds: number): Promise<void> {
  const [one, two] = [await timeLibrary(1), await timeLibrary(2)];
  const row = bench.table(`The product alone, N = ${SIDE}`, "Seconds", "Ratio", "Target");
  row("matrix-mul, 1 thread", one.toFixed(2), "", "");
  row(
    "matrix-mul, 2 threads",
    two.toFixed(2),
    `${(one / two).toFixed(2)} times as fast`,
    `1.7: ${bench.target(one / two >= 1.7)}`,
  );
  row(
    "NumPy, 1 thread",
    numpySeconds.toFixed(2),
    `we take ${(one / numpySeconds).toFixed(2)} times as long`,
    `3: ${bench.target(one <= 3 * numpySeconds)}`,
  );
  const folder = bench.options["ml-matrix"];
  if (!folder) return;
  const slow = timeMlMatrix(folder);
  row(
    "ml-matrix",
    slow.toFixed(1),
    `we are ${(slow / one).toFixed(1)} times as fast`,
    `10: ${bench.target(slow >= 10 * one)}`,
  );
}

async function timeCommands(bench: Bench, python: Python, folder: string): Promise<void> {
  const allowed = (2 * 3 * SIDE * SIDE * BYTES) / 2 ** 20;
  const row = bench.table("The whole command", "Wall s", "Peak MB", `Within ${allowed.toFixed(0)} MB`);
  for (const [extension, threads] of [
    ["npy", "1"],
    ["npy", "2"],
    ["csv", "2"],
  ]) {
    const [a, b, product] = ["a", "b", "product"].map((name) => join(folder, `${name}.${extension}`));
    const { wallSeconds, peakMegabytes } = await measure([
      "matrix-mul",
      a,
      b,
      "--threads",
      threads,
      "-o",
      product,
    ]);
    bench.check(
      (await python("judge", join(folder, "want"), product)).status === 0,
      `the product of .${extension} files`,
    );
    row(
      `.${extension}, --threads ${threads}`,
      wallSeconds.toFixed(2),
      peakMegabytes.toFixed(0),
      bench.target(peakMegabytes <= allowed),
    );
  }
}

export default {
  usage:
    "It makes its own data. The peer is a Python with NumPy, SciPy and pandas (default: python3). Sections: formats, speed.",
  options: { "ml-matrix": "a folder in which that npm package is installed" },
  run: (bench) =>
    withScratch(async (folder) => {
      const command = peerCommand(bench.peer ?? "python3", join(import.meta.dirname, "with-numpy.py"));
      const python: Python = (...args) =>
        measure([...command, ...args], { env: { OPENBLAS_NUM_THREADS: "1" } });
      if (bench.selects("formats")) await checkFormats(bench, python, folder);
      if (!bench.selects("speed")) return;
      await timeProducts(bench, Number((await python("operands", folder, String(SIDE))).stdout));
      await timeCommands(bench, python, folder);
    }),
} satisfies Benchmark;
