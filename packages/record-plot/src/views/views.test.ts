import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { loadRecordSchemas } from "../../../../scripts/workspace/record-schemas.ts";
import { THEMES } from "../drawing/theme.ts";
import { InputError, plotHtml, plotSvg } from "../index.ts";
import {
  contentOf,
  hostileSamplesOf,
  recordsIn,
  samplesOf,
  streetTour,
  textsOf,
} from "../testing/samples.ts";
import { VIEWS } from "./index.ts";

const textsFor = async (records, options = {}) => textsOf(await plotSvg(records, options));

test("every record type in core has a view", async () => {
  expect([...VIEWS.keys()].sort()).toEqual([...(await loadRecordSchemas()).keys()].sort());
});

/** The way to every value in a record, taking only the first items of a list. */
function pathsIn(value, path = []) {
  const children = typeof value === "object" && value !== null ? Object.entries(value) : [];
  const taken = Array.isArray(value) ? children.slice(0, 4) : children;
  return taken.flatMap(([key, child]) => [[...path, key], ...pathsIn(child, [...path, key])]);
}

const released = recordsIn(new URL("../testing/released.jsonl", import.meta.url));

describe.each([...VIEWS.keys()])("%s", (type) => {
  test("has samples", () => {
    expect(new Set(samplesOf(type).map((sample) => sample.type))).toEqual(new Set([type]));
  });

  test("keeps users' text as text", async () => {
    const records = hostileSamplesOf(type);
    expect(await plotSvg(records)).not.toMatch(/<script|<img|[^\P{Cc}\n]|\p{Cs}/u);
    expect((await plotHtml(records)).match(/<\/script|<img src=x/g)).toEqual(["</script", "</script"]);
  });

  test.each(["/home/secret/my files/", "secret/", "C:\\secret\\"])(
    "holds no folder of %s",
    async (folder) => {
      const records = JSON.parse(JSON.stringify(samplesOf(type)), (_, value) =>
        VIEWS.has(value?.type) ? { ...value, name: `${folder}in.txt` } : value,
      );
      expect(await plotSvg(records)).not.toContain("secret");
      expect(await contentOf(await plotHtml(records))).not.toContain("secret");
    },
  );

  test("draws what the release wrote", async () => {
    const records = released.filter((record) => record.type === type);
    expect(records.length > 0).toBe(!["fleet", "mastering", "matrix"].includes(type));
    if (records.length > 0) expect(await plotSvg(records)).not.toMatch(/NaN|undefined/);
  });

  test("draws or refuses a record with any one value changed", async () => {
    const [sample] = samplesOf(type);
    const odd = fc.constantFrom(0, 1, -1, 0.5, 251, 1e9, -1e9, 1e300, "", "x", [], {}, null, undefined, true);
    await fc.assert(
      fc.asyncProperty(fc.constantFrom(...pathsIn(sample)), odd, async (path, value) => {
        const record = structuredClone(sample);
        path.slice(0, -1).reduce((parent, key) => parent[key], record)[path.at(-1)] = value;
        const outcome = await plotSvg([record], { width: 400 }).catch((error) => error);
        if (typeof outcome === "string") expect(outcome).not.toMatch(/NaN|Infinity|undefined/);
        else expect(outcome).toBeInstanceOf(InputError);
      }),
      { seed: 11, numRuns: 40 },
    );
  });
});

describe("tour", () => {
  const tourOf = (places) => ({
    type: "tour",
    length: 1,
    unit: "m",
    closed: true,
    stops: places.map(([name, lat, lon], i) => ({ id: i + 1, name, lat, lon, leg: 1 })),
  });
  function chartOf(places) {
    const { chart } = VIEWS.get("tour").prepare([tourOf(places)], { text: () => '{"type":"Sphere"}' });
    const [{ points, lines }] = chart.tracks;
    return { points: points.slice(0, -1), arcs: lines, metresPerUnit: chart.metresPerUnit };
  }

  test("names its stops", async () => {
    expect(await textsFor(samplesOf("tour"))).toEqual(expect.arrayContaining(["東京", "札幌", "那覇"]));
  });

  test("numbers them in order, and names the start however crowded it is", async () => {
    const crowd = Array.from({ length: 3000 }, (_, i) => [
      `stop ${i}`,
      35 + Math.sin(i),
      135 + Math.cos(i * i),
    ]);
    expect(await textsFor([tourOf(crowd)])).toEqual(expect.arrayContaining(["stop 0", "1", "1000"]));
    expect(await textsFor(samplesOf("tour"))).toEqual(expect.arrayContaining([..."12345678"]));
  });

  test("follows the streets, over a map of them, with the credit even on a bare picture", async () => {
    const tour = await streetTour();
    const svg = await plotSvg([tour], { caption: false });
    expect(textsOf(svg)).toContain("© OpenStreetMap contributors");
    for (const kind of ["road", "street", "water"]) expect(svg).toContain(`stroke="${THEMES.light[kind]}"`);
    const { tracks, metresPerUnit } = VIEWS.get("tour").prepare([tour]).chart;
    const steps = tracks[0].lines.flatMap((line) =>
      line.slice(1).map(([x, y], i) => Math.hypot(x - line[i][0], y - line[i][1])),
    );
    expect((steps.reduce((sum, step) => sum + step) * metresPerUnit) / tour.metres).toBeCloseTo(1, 2);
  });

  test("draws nothing far outside the picture", async () => {
    const svg = await plotSvg(samplesOf("tour"), { width: 400, height: 300 });
    const coordinates = [...svg.matchAll(/ d="([^"]*)"/g)].flatMap(
      ([, path]) => path.match(/-?[\d.]+/g) ?? [],
    );
    expect(coordinates.length).toBeGreaterThan(1000);
    expect(coordinates.filter((value) => value < -50 || value > 450)).toEqual([]);
  });

  test("goes the short way across the antimeridian, with east to the right", async () => {
    const { points, arcs, metresPerUnit } = await chartOf([
      ["west", 0, 179],
      ["east", 0, -179],
      ["north", 1, 180],
    ]);
    const [west, east, north] = points;
    expect(arcs).toHaveLength(1);
    expect((east[0] - west[0]) * metresPerUnit).toBeCloseTo(222_390, -2);
    expect(north[1]).toBeLessThan(west[1]);
  });

  test("cuts a map of the world where there are no stops", async () => {
    const pacific = [
      ["Perth", -32, 116],
      ["Tokyo", 36, 140],
      ["Denver", 40, -105],
      ["Lima", -12, -77],
    ];
    const { points, arcs } = await chartOf(pacific);
    const xs = points.map(([x]) => x);
    expect(xs).toEqual(xs.toSorted((a, b) => a - b));
    expect(arcs.flat().length).toBeGreaterThan(20);
  });

  test.each([
    ["one place", [["only", 35, 135]]],
    [
      "the poles",
      [
        ["north", 90, 0],
        ["south", -90, 0],
      ],
    ],
    [
      "places around a pole",
      [
        ["a", 85, 0],
        ["b", 85, 120],
        ["c", 85, -120],
      ],
    ],
  ])("draws %s", async (_, places) => {
    const svg = await plotSvg([tourOf(places)]);
    expect(svg).not.toContain("NaN");
    expect(textsOf(svg)).toEqual(expect.arrayContaining(places.map(([name]) => name)));
  });

  test("leaves out names that would overlap", async () => {
    const crowd = Array.from({ length: 40 }, (_, i) => [`stop ${i}`, 35 + i * 1e-6, 135]);
    const names = (await textsFor([tourOf([...crowd, ["far", 35.1, 135]])])).filter((text) =>
      /^(stop |far)/.test(text),
    );
    expect(names).toContain("far");
    expect(names.length).toBeLessThan(12);
  });
});

test("a spectrum's wave is the sum of its sines, at unit peak", async () => {
  const [spectrum] = samplesOf("spectrum");
  const { amplitudes, phases, peak } = spectrum;
  const { waves } = await VIEWS.get("spectrum").prepare([spectrum]);
  for (const [time, value] of waves[1].samples) {
    const sum = amplitudes.reduce(
      (total, a, i) => total + a * Math.sin(2 * Math.PI * (i + 1) * time + phases[i]),
      0,
    );
    expect(value).toBeCloseTo(sum / peak, 2);
  }
});

test("a game's score counts the dots eaten so far, and at the end the bonus", async () => {
  const [play] = samplesOf("play");
  const last = play.steps - 1;
  expect(await textsFor([play], { step: 0 })).toContain("step 0, score 0");
  expect(await textsFor([play], { step: last })).toContain(`step ${last}, score ${play.dots - 1}`);
  expect(await textsFor([play], { step: 1e6 })).toContain(
    `step ${play.steps}, score 67 (35 dots + a bonus for 32 unused steps)`,
  );
});

test.each(["replay", "trace"])("the energy so far of a %s ends at the record's own", async (type) => {
  const [run] = samplesOf(type);
  const moment = `step ${run.steps}, energy ${run.energy.toLocaleString("en-US")}`;
  expect(await textsFor([run], { step: run.steps })).toContain(moment);
});

describe("fleet", () => {
  const [town, unplaced] = samplesOf("fleet");

  test("has each vehicle's figures, and says why a stop is not served", async () => {
    const unserved = [
      {
        ...town.routes[0].steps[1],
        name: "Far Farm",
        reason: "capacity",
        certain: true,
        detail: "too heavy",
      },
    ];
    expect(await textsFor([{ ...town, unserved }])).toEqual(
      expect.arrayContaining([
        "Van 1",
        "4 stops · 7.6 km · 8:00–9:25",
        "Depot",
        "1 stop not served",
        "× Far Farm is not served: too heavy",
        "© OpenStreetMap contributors",
      ]),
    );
  });

  test("without positions has only timelines", async () => {
    expect(await plotSvg([unplaced])).not.toContain("data-pin");
    expect(await textsFor([unplaced])).toEqual(expect.arrayContaining(["Vehicle 2", "break", "0:30"]));
  });

  test("draws a plan that serves nothing", async () => {
    expect(await textsFor([{ ...town, routes: [] }])).toContainEqual(expect.stringMatching(/^vehicles 0/));
  });

  test("leaves the sheet's other columns out of a page", async () => {
    expect(JSON.stringify(town)).toContain("555-0102");
    expect(await contentOf(await plotHtml([town]))).not.toContain("555-0102");
  });
});

test("several levels make one chart", async () => {
  const svg = await plotSvg(samplesOf("level"));
  expect(svg).toContain("<title>Levels</title>");
  expect(textsOf(svg)).toEqual(expect.arrayContaining(["chimes.wav", "episode-1.opus", "episode-2.mp3"]));
});

test("a table that does not fit says how many rows it left out", async () => {
  const jobs = Array(50).fill(samplesOf("job")[0]);
  const texts = await textsFor(jobs, { height: 400 });
  const shown = texts.filter((text) => jobs[0].name.endsWith(`/${text}`)).length;
  expect(texts).toContain(`and ${50 - shown} more`);
});

test.each([
  [
    { type: "tour", length: 12, unit: "cost", stops: ["a", "b", "c"].map((name, id) => ({ id, name })) },
    "length 12",
  ],
  [
    {
      type: "routing",
      size: [2, 2, 2],
      score: 1,
      bound: 1,
      routes: [
        {
          pair: 1,
          cells: [
            [0, 0, 0],
            [0, 0, 1],
          ],
        },
      ],
    },
    "connected 1",
  ],
  [{ type: "spectrum", rms: 0.7, amplitudes: [1], phases: [0] }, "RMS 0.707"],
  [{ type: "verdict", outcome: "win", winning: ["cat"] }, "Winning: 1"],
  [{ type: "chain", words: ["cat", "tiger"] }, "words 2"],
  [{ type: "match", turns: 9, alive: [256, 3], winner: 0 }, "3 alive"],
  [{ type: "posterior", best: "flu", probabilities: { flu: 0.75, cold: 0.25 } }, "75%"],
  [{ type: "simulation", valid: true, energy: 1234, steps: 5 }, "1,234"],
  [{ type: "job", name: "a.txt", status: 2, seconds: 1 }, "failed 1"],
])("a record with only its main fields is drawn (%#)", async (record, text) => {
  const texts = (await textsFor([record])).join("\n");
  expect(texts).toContain(text);
  expect(texts).not.toMatch(/NaN|undefined|proved/);
});

test("a dig that bares cells shows only depth 0 as bare", async () => {
  const wall = [[1, 0]];
  const dig = { ...samplesOf("dig")[0], wall, after: wall, hits: [], reveal: 1 };
  const paleCells = async (record) => (await plotSvg([record])).match(/<rect[^>]*#fff1c4/g).length;
  expect([await paleCells(dig), await paleCells({ ...dig, expose: [{ x: 0, y: 0 }] })]).toEqual([4, 2]);
});

test("a smooth cable is drawn at its thickness, with its ends' coordinates", async () => {
  const points = [
    [1, 2, -3.5],
    [9, 6, -1],
  ];
  const cells = [
    [0, 0, 0],
    [4, 2, 1],
  ];
  const routing = (diameter) => ({
    ...{ type: "routing", kind: "cables", size: [5, 3, 2], score: 1, bound: 1 },
    ...{ scale: 2, origin: [0, 1, -4], up: "y" },
    routes: [{ pair: 1, diameter, points, cells }],
  });
  expect(await textsFor([routing(3)])).toEqual(expect.arrayContaining(["(1, 2, −3.5)", "(9, 6, −1)"]));
  expect(await plotSvg([routing(3)])).toContain('stroke-width="15"');
  expect(await plotSvg([routing(4)])).toContain('stroke-width="20"');
});
