import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { runShell, workFolder } from "../../../../test/support/run.ts";
import { DESKTOP, FIREFOX, named, open, PHONE } from "../testing/browser.ts";
import { HOSTILE, hostileSamplesOf, samplesOf, streetTour } from "../testing/samples.ts";
import { VIEWS } from "../views/index.ts";

/** Software WebGL is slow, so tests that compare many 3D pictures use a small window. */
const SMALL = { ...PHONE, viewport: { width: 390, height: 420, hasTouch: true } };

const row = (y) => [0, 1, 2].map((x) => [x, y, 1]);
const CABLES = {
  ...samplesOf("routing")[0],
  kind: "pairs",
  size: [3, 3, 3],
  routes: ["low", "middle", "high"].map((name, y) => ({ pair: y + 1, name, cells: row(y) })),
  walls: [[0, 0, 0, 1]],
};

/** The numbers on the map, and where they stand. */
const pinsOf = async (reader) =>
  (await reader.boxes("[data-pin] text")).map(({ text, x, y }) => [text, Math.round(x), Math.round(y)]);

describe.each([DESKTOP, PHONE, FIREFOX])("in $name", (screen) => {
  test("a tour has numbers, a direction, a named start, and a list that finds a stop", async (context) => {
    const tour = await streetTour();
    const reader = await open(context, screen, [tour]);
    expect(await reader.texts("[data-pin] text")).toHaveLength(tour.stops.length);
    expect(await reader.texts()).toEqual(expect.arrayContaining(["Depot", "© OpenStreetMap contributors"]));
    expect((await reader.boxes(".arrows")).length).toBeGreaterThan(5);
    expect(await reader.illegible()).toEqual([]);
    expect(await reader.texts("aside .name")).toEqual(tour.stops.map(({ name }) => name));

    await reader.tap("aside button:nth-child(3)");
    expect(await reader.texts(".focus ~ text")).toEqual(["3"]);
    expect(await reader.texts()).toContain(tour.stops[2].name);
    const [found, middle] = [await reader.middleOf(".focus"), await reader.middleOf(".map")];
    expect(Math.hypot(found[0] - middle[0], found[1] - middle[1])).toBeLessThan(2);

    await reader.press("Show all");
    await reader.tap('[data-pin="7"]');
    expect(await reader.texts("[aria-pressed=true] .name")).toEqual([tour.stops[7].name]);
    await reader.set("Find a stop", "cafe");
    expect(await reader.texts("aside .name")).toEqual(["Bridge Café"]);
  });

  test("a map comes back whole, by its button or by zooming out, and keeps its place in the dark", async (context) => {
    const reader = await open(context, screen, samplesOf("tour"));
    const whole = await pinsOf(reader);
    const [x, y] = await reader.middleOf(".map");
    await reader.zoom([x - 60, y - 40], 3);
    await reader.drag([x, y], [x + 30, y], [x + 60, y + 20]);
    const zoomed = await pinsOf(reader);
    expect(zoomed).not.toEqual(whole);
    await reader.press("Light or dark");
    expect(await reader.page.$eval(".map svg", (element) => element.innerHTML)).toContain("#151e2e");
    expect(await pinsOf(reader)).toEqual(zoomed);
    await reader.press("Show all");
    expect(await pinsOf(reader)).toEqual(whole);
    await reader.zoom([x + 90, y + 40], 3);
    await reader.zoom([x - 90, y - 40], 0.25);
    expect(await pinsOf(reader)).toEqual(whole);
  });

  test("a fleet has its stops numbered by van, a timeline for each, and a van can be picked out", async (context) => {
    const [fleet] = samplesOf("fleet");
    const reader = await open(context, screen, [fleet]);
    expect((await reader.texts("[data-pin] text")).filter((mark) => mark === "1")).toHaveLength(
      fleet.routes.length,
    );
    expect(await reader.texts(".below text")).toEqual(
      expect.arrayContaining(fleet.routes.map(({ vehicle }) => vehicle)),
    );
    expect([await reader.illegible(".map text"), await reader.illegible(".below text")]).toEqual([[], []]);
    await reader.tap(".route");
    expect((await reader.texts("[data-pin] text")).sort()).toEqual([..."1234D"]);
  });

  test("long names keep what tells them apart, and keys are whole", async (context) => {
    const names = ["A", "B", "C"].map((letter) => `Northgate Medical Centre, Building ${letter}`);
    const stops = names.map((name, id) => ({ id, name, x: id, y: id % 2 }));
    const probabilities = Object.fromEntries(
      [...names, "cold", "hay fever", "flu"].map((name) => [name, 1 / 6]),
    );
    const posterior = { type: "posterior", best: "flu", probabilities };
    const reader = await open(context, screen, [
      { type: "tour", length: 1, unit: "cost", stops },
      posterior,
      posterior,
    ]);
    expect((await reader.texts()).flatMap((text) => /Building (.)$/.exec(text)?.[1] ?? []).sort()).toEqual([
      ..."ABC",
    ]);
    await reader.press("Next figure");
    expect(await reader.texts()).toEqual(expect.arrayContaining(Object.keys(probabilities)));
    expect(await reader.illegible()).toEqual([]);
  });

  test("a game keeps its step and speed in the dark, and names its bonus", async (context) => {
    const [play] = samplesOf("play");
    const reader = await open(context, screen, [play]);
    await reader.set("Speed", "1 step/s");
    await reader.set("Step", "7");
    await reader.press("Light or dark");
    expect([await reader.value("Step"), await reader.value("Speed")]).toEqual(["7", "1 step/s"]);
    await reader.set("Step", `${play.steps}`);
    expect(await reader.texts("output b")).toEqual(["48", "67 (35 dots + a bonus for 32 unused steps)"]);
  });

  test("the list picks out a cable without WebGL", async (context) => {
    const reader = await open(context, screen, [CABLES], { webgl: false });
    const all = await reader.page.$eval(".sheet", (element) => element.innerHTML);
    await reader.set("Cable", "middle");
    expect(await reader.texts(".cables output")).toEqual(["length 2"]);
    expect(await reader.page.$eval(".sheet", (element) => element.innerHTML)).not.toBe(all);
  });

  test("charts and tables can be read, with exact figures by key and tap, and Next stays put", async (context) => {
    const [spectrum, dig, match] = ["spectrum", "dig", "match"].map((type) => samplesOf(type)[0]);
    const tables = ["job", "simulation", "conversion"].flatMap(samplesOf);
    const reader = await open(context, screen, [spectrum, dig, match, ...tables]);
    const next = await reader.middleOf(named("Next figure"));
    const firstRows = [
      ["1", "1"],
      [expect.any(String), expect.any(String), "pick × 1"],
      ["0", `${match.vitalities[0][0]}`],
    ];
    for (const firstRow of [...firstRows, undefined, undefined, undefined]) {
      if (firstRow) {
        expect(await reader.illegible()).toEqual([]);
        await reader.key("Enter", "footer button");
        expect((await reader.texts("tbody tr:first-child td")).slice(0, firstRow.length)).toEqual(firstRow);
      }
      expect(await reader.page.$eval(".rows", (rows) => rows.scrollWidth - rows.clientWidth)).toBe(0);
      await reader.press("Next figure");
      expect(await reader.middleOf(named("Next figure"))).toEqual(next);
    }
    await reader.set("Figure", "3. duel.moves");
    await reader.tap("rect:has(title)");
    expect(await reader.texts(".tip")).toEqual([`slot 0: ${match.vitalities[0][0]}`]);
  });
});

// Headless Firefox has no WebGL.
describe.each([DESKTOP, PHONE])("in 3D, in $name", (screen) => {
  test("a pick outlasts arrows, a drag out and back, a pinch and the theme, as do the camera and the cut", async (context) => {
    const reader = await open(context, screen, [CABLES]);
    const [x, y] = await reader.middleOf("canvas");
    await reader.tap("canvas");
    await reader.key("ArrowLeft", named("Cable"));
    await reader.drag([x, y], [x + 40, y], [x, y]);
    await reader.zoom([x, y], 1.2);
    expect(await reader.value("Cable")).toBe("middle");
    await reader.set("Cable", "low");
    await reader.key("ArrowDown");
    expect(await reader.value("Cable")).toBe("low");
    await reader.set("Layers", "2");
    const light = await reader.picture();
    await reader.press("Light or dark");
    expect((await reader.picture()) === light).toBe(false);
    await reader.press("Light or dark");
    expect((await reader.picture()) === light).toBe(true);
  });
});

/** Returns a function that says whether the picture differs from what it was when last asked. */
async function watchPicture(reader) {
  let last = await reader.picture();
  return async () => {
    const before = last;
    last = await reader.picture();
    return last !== before;
  };
}

test("a model turns by keys and touch, comes back, and a slider cuts it", async (context) => {
  const reader = await open(context, SMALL, samplesOf("model"));
  const first = await reader.picture();
  const hasChanged = await watchPicture(reader);
  const [x, y] = await reader.middleOf("canvas");
  await reader.key("ArrowLeft");
  expect(await hasChanged()).toBe(true);
  await reader.drag([x, y], [x + 60, y]);
  expect(await hasChanged()).toBe(true);
  await reader.press("Show all");
  expect((await reader.picture()) === first).toBe(true);
  await reader.set("Layers", "9");
  expect((await reader.picture()) === first).toBe(false);
});

test("pointing at a cable picks it out", async (context) => {
  const reader = await open(context, SMALL, [CABLES]);
  const hasChanged = await watchPicture(reader);
  await reader.page.mouse.move(...(await reader.middleOf("canvas")));
  expect([await hasChanged(), await reader.value("Cable")]).toEqual([true, "middle"]);
  await reader.page.mouse.move(1, 1);
  expect([await hasChanged(), await reader.value("Cable")]).toEqual([true, "All cables"]);
});

test("a replay scrubs and plays up to its fault", async (context) => {
  const { records } = await runShell(
    "cd fixtures/trace-sim; trace-sim floating.txt --target pyramid.mdl --format replay",
  );
  const [replay] = records();
  const reader = await open(context, SMALL, [replay]);
  const hasChanged = await watchPicture(reader);
  expect((await reader.texts("[role=alert]"))[0]).toContain("step 3, bot 1, Fill 1 0 1: ungrounded");
  await reader.set("Step", "1");
  expect(await hasChanged()).toBe(true);
  await reader.set("Speed", "20 steps/s");
  await reader.press("Play");
  await reader.page.waitForSelector(`output ::-p-text("${replay.energy.toLocaleString("en-US")}")`);
  expect(await hasChanged()).toBe(true);
});

test("a game plays and pauses", async (context) => {
  const reader = await open(context, SMALL, samplesOf("play"));
  const hasChanged = await watchPicture(reader);
  await reader.set("Speed", "1 step/s");
  await reader.press("Play");
  await reader.press("Pause");
  expect([await hasChanged(), await hasChanged()]).toEqual([true, false]);
});

test("one page shows every view, without WebGL too, and names stay text", async (context) => {
  const reader = await open(context, SMALL, [...VIEWS.keys()].flatMap(hostileSamplesOf), { webgl: false });
  const { page } = reader;
  const titles = [];
  for (let left = (await reader.texts("nav option")).length; left > 0; left--) {
    await page.waitForSelector(".sheet svg *, main td");
    titles.push(...(await reader.texts("h1")));
    await reader.press("Next figure");
  }
  expect(titles).toContain(HOSTILE);
  expect(
    await page.evaluate(() => ["hacked" in window, document.scripts.length, document.images.length]),
  ).toEqual([false, 2, 0]);
});

test("levels show whole on a phone: names, figures, failed checks and faults", async (context) => {
  const script = `mkdir "season two"; cd "season two"
    cp "$FIXTURES/take.wav" "The long interview about everything, final mix, episode-01.wav"
    cp "$FIXTURES/interview.flac" "The long interview about everything, final mix, episode-02.flac"
    wave-rms --preset apple --max-true-peak -12 "$PWD"/* || test $? = 1`;
  const env = { FIXTURES: join(import.meta.dirname, "../../../../fixtures/wave-level") };
  const reader = await open(context, PHONE, (await runShell(script, { cwd: workFolder(), env })).records());
  const texts = (await reader.texts()).join(" ").replaceAll("\u00a0", " ");
  for (const wanted of [
    "episode-01.wav",
    "episode-02.flac",
    "−25.3 LUFS, −11.5 dBTP",
    "target −16 LUFS",
    "true peak -11.47 dBTP, wanted at most -12",
    "silence from 0:03.8 to 0:07.1",
  ]) {
    expect(texts).toContain(wanted);
  }
  expect(await reader.illegible()).toEqual([]);
});
