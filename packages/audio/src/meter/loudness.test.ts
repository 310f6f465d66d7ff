import { describe, expect, test } from "vitest";
import { measureWindows } from "../measure.ts";
import { floatWav, measured, steppedSine, type WavParts } from "../testing/wav-files.ts";
import { kWeighting } from "./weighting.ts";

// The cases are those of EBU Tech 3341 and 3342, with their tolerances.
type Steps = Parameters<typeof steppedSine>[0];
const SILENT = -Infinity;

const loudnessOf = (planes: ArrayLike<number>[], parts?: WavParts) =>
  measured(floatWav(planes, parts), { loudness: true });

function stereo(steps: Steps) {
  const samples = steppedSine(steps);
  return floatWav([samples, samples]);
}

const stereoLoudness = (steps: Steps) => measured(stereo(steps), { loudness: true });

function expectNear(found: number | null | undefined, wanted: number, tolerance = 0.1) {
  expect(Math.abs((found ?? Number.NaN) - wanted), `${found} for ${wanted}`).toBeLessThanOrEqual(tolerance);
}

test("the filters at 48 kHz are those that BS.1770 prints", () => {
  const printed = [
    1.53512485958697, -2.69169618940638, 1.19839281085285, -1.69065929318241, 0.73248077421585,
    -1.99004745483398, 0.99007225036621,
  ];
  expect(kWeighting(48000)).toEqual(printed.map((coefficient) => expect.closeTo(coefficient, 12)));
});

describe("integrated loudness", () => {
  test.for([44100, 48000, 96000])("a full-scale sine of 997 Hz at %i Hz is -3.01 LUFS", async (rate) => {
    expectNear((await loudnessOf([steppedSine([[1, 0]], rate, 997)], { rate })).lufs, -3.01, 0.02);
  });

  test.for([-23, -33])("cases 1 and 2: a steady %i", async (decibels) => {
    const { lufs, maxMomentaryLufs, maxShortTermLufs } = await stereoLoudness([[20, decibels]]);
    for (const figure of [lufs, maxMomentaryLufs, maxShortTermLufs]) expectNear(figure, decibels);
  });

  test.for<[number, Steps]>([
    [
      3,
      [
        [10, -36],
        [60, -23],
        [10, -36],
      ],
    ],
    [
      4,
      [
        [10, -72],
        [10, -36],
        [60, -23],
        [10, -36],
        [10, -72],
      ],
    ],
    [
      5,
      [
        [20, -26],
        [20.1, -20],
        [20, -26],
      ],
    ],
  ])("case %i: the gates", async ([, steps]) => {
    expectNear((await stereoLoudness(steps)).lufs, -23);
  });

  test("case 6: five channels, and the same with a loud LFE", async () => {
    const planes = [-28, -28, -24, -30, -30].map((decibels) => steppedSine([[20, decibels]]));
    expectNear((await loudnessOf(planes)).lufs, -23);
    const withLfe = planes.map((plane) => plane.subarray(0, 48000)).toSpliced(3, 0, steppedSine([[1, 0]]));
    for (const mask of [undefined, 0x3f, 0x60f]) expectNear((await loudnessOf(withLfe, { mask })).lufs, -23);
  });

  test("in 7.1 the side channels are the surrounds, not the back ones", async () => {
    const alone = (channel: number) =>
      Array.from({ length: 8 }, (_, i) => steppedSine([[0.5, i === channel ? -20 : SILENT]]));
    expectNear((await loudnessOf(alone(4), { mask: 0x63f })).lufs, -23);
    expectNear((await loudnessOf(alone(6), { mask: 0x63f })).lufs, -21.5);
  });

  test.for([6, 7, 8])("the LFE of %i channels counts for nothing, even with no mask", async (length) => {
    const planes = Array.from({ length }, (_, i) =>
      steppedSine([[0.5, [-20, SILENT, SILENT, 0][i] ?? SILENT]]),
    );
    expectNear((await loudnessOf(planes)).lufs, -23);
  });

  test("dual mono adds 3 LU to mono alone", async () => {
    expectNear((await measured(floatWav([steppedSine([[1, -23]])]), { dualMono: true })).lufs, -23);
    expectNear((await measured(stereo([[1, -23]]), { dualMono: true })).lufs, -23);
  });

  test("silence, a short clip and a low rate have none", async () => {
    const none = { lufs: null, loudnessRange: null, maxMomentaryLufs: null };
    expect(await stereoLoudness([[4, SILENT]])).toMatchObject({ ...none, truePeakDb: null });
    expect(await stereoLoudness([[0.399, 0]])).toMatchObject(none);
    const low = await loudnessOf([steppedSine([[1, 0]], 3000)], { rate: 3000 });
    expect(low).toMatchObject({ ...none, warnings: [expect.stringContaining("3000 Hz")] });
  });
});

describe("momentary and short-term loudness", () => {
  test.for([
    { case: 9, loud: 1.34, quiet: 1.66, repeats: 5, after: 3, field: "maxShortTermLufs" },
    { case: 12, loud: 0.18, quiet: 0.22, repeats: 25, after: 1, field: "maxMomentaryLufs" },
  ] as const)("case $case stays level", async ({ loud, quiet, repeats, after, field }) => {
    const steps = Array.from(
      { length: repeats },
      (): Steps => [
        [loud, -20],
        [quiet, -30],
      ],
    ).flat();
    const settled = [];
    for await (const level of measureWindows(stereo(steps), { loudness: true, window: 0.1 })) {
      if ((level.start ?? 0) >= after) settled.push(level[field]);
    }
    expect(settled.length).toBeGreaterThan(80);
    for (const figure of settled) expectNear(figure, -23);
  });

  test.for([
    { case: 10, delay: 0.15, burst: 3, field: "maxShortTermLufs" },
    { case: 13, delay: 0.02, burst: 0.4, field: "maxMomentaryLufs" },
  ] as const)("case $case finds a burst wherever it starts", async ({ delay, burst, field }) => {
    for (let i = 0; i < 20; i++) {
      expectNear(
        (
          await stereoLoudness([
            [i * delay, SILENT],
            [burst, -23],
            [1, SILENT],
          ])
        )[field],
        -23,
      );
    }
  });
});

test.for([
  { levels: [-20, -30], range: 10 },
  { levels: [-20, -15], range: 5 },
  { levels: [-40, -20], range: 20 },
  { levels: [-50, -35, -20, -35, -50], range: 15 },
])("the loudness range of $levels is $range LU", async ({ levels, range }) => {
  expectNear((await stereoLoudness(levels.map((decibels) => [20, decibels]))).loudnessRange, range);
});

test.for([
  { case: 15, period: 4, degrees: 0, amplitude: 0.5, peak: -6 },
  { case: 16, period: 4, degrees: 45, amplitude: 0.5, peak: -6 },
  { case: 17, period: 6, degrees: 60, amplitude: 0.5, peak: -6 },
  { case: 18, period: 8, degrees: 67.5, amplitude: 0.5, peak: -6 },
  { case: 19, period: 4, degrees: 45, amplitude: 1.41, peak: 3 },
])("the true peak of case $case is $peak dBTP", async ({ period, degrees, amplitude, peak }) => {
  const samples = Array.from({ length: 4800 }, (_, i) => {
    const fade = Math.min(1, i / 480, (4800 - i) / 480);
    return fade * amplitude * Math.sin(2 * Math.PI * (i / period + degrees / 360));
  });
  expectNear((await loudnessOf([samples, samples])).truePeakDb, peak - 0.1, 0.3);
});
