import type { Spectrum } from "@karakuri/core/records/spectrum";
import { directScore } from "../../../packages/wave-rms/src/testing/direct-score.ts";
import type { Bench } from "../support/benchmark.ts";
import { measure } from "../support/measure.ts";

const HARMONICS = [10, 25, 100, 1000];
const SCORE_TOLERANCE = 1e-6;
const NEAR_SHARE = 0.995;

/** For each number of harmonics, the best RMS that a multi-start Lq search in numpy and scipy found. */
const SHAPES = {
  saw: { amplitude: (k: number): number => 1 / k, reference: [0.8092, 0.843, 0.863, 0.8671] },
  square: { amplitude: (k: number): number => (k % 2) / k, reference: [0.8571, 0.8976, 0.9439, 0.9813] },
  triangle: {
    amplitude: (k: number): number => (k % 2) / (k * k),
    reference: [0.8072, 0.8148, 0.8163, 0.8165],
  },
  flat: { amplitude: (): number => 1, reference: [0.7206, 0.7319, 0.7302, 0.7281] },
};

/** Scores the tool's phases anew, by direct summation on the continuous peak. */
export async function benchCrest(bench: Bench): Promise<void> {
  const cases = Object.entries(SHAPES)
    .flatMap(([shape, { amplitude, reference }]) =>
      HARMONICS.map((count, i) => ({ shape, amplitude, count, reference: reference[i] })),
    )
    .filter(({ shape, count }) => bench.selects(`crest/${shape}-${count}`));
  if (cases.length === 0) return;
  const limit = bench.options["time-limit"];
  const row = bench.table(
    "Shape",
    "Harmonics",
    "Plain",
    "RMS",
    "Crest",
    "Reference",
    "99.5%",
    "Matched",
    "Stopped",
    "Wall s",
  );
  for (const { shape, amplitude, count, reference } of cases) {
    const args = [
      "--maximize",
      "--shape",
      shape,
      "--harmonics",
      `${count}`,
      ...(limit ? ["--time-limit", limit] : []),
    ];
    const { stdout, wallSeconds } = await measure(["wave-rms", ...args]);
    const spectrum: Spectrum = JSON.parse(stdout);
    const rms = directScore(
      Array.from({ length: count }, (_, i) => amplitude(i + 1)),
      spectrum.phases,
    );
    bench.check(
      Math.abs(rms - spectrum.rms) < SCORE_TOLERANCE,
      `${shape} ${count} claims ${spectrum.rms} and has ${rms}`,
    );
    // The references have four decimals.
    const verdicts = [rms >= NEAR_SHARE * reference, Number(rms.toFixed(4)) >= reference].map((met) =>
      bench.target(met),
    );
    const figures = [
      spectrum.plainRms.toFixed(4),
      rms.toFixed(5),
      (1 / rms).toFixed(4),
      reference.toFixed(4),
    ];
    row(shape, count, ...figures, ...verdicts, spectrum.stopped ?? "", wallSeconds.toFixed(1));
  }
}
