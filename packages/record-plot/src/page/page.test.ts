import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { type Browser, chromium } from "playwright-core";
import { afterAll, expect, test } from "vitest";
import { needs } from "../../../../test/support/programs.ts";
import { runShell, workFolder } from "../../../../test/support/run.ts";
import { plotHtml } from "../index.ts";
import { HOSTILE, hostileSamplesOf, samplesOf } from "../testing/samples.ts";
import { VIEWS } from "../views/index.ts";

/** Software WebGL is slow, so the pages are small. */
const SCREEN = { viewport: { width: 520, height: 400 }, reducedMotion: "reduce", hasTouch: true } as const;

let browser: Promise<Browser> | undefined;
afterAll(async () => (await browser)?.close());

/** Opens records' page from a file. The test fails if the page logs an error or makes a request. */
async function open(context, records, options = {}, setUp = () => {}) {
  const executablePath = needs(context, "chromium");
  browser ??= chromium.launch({ executablePath, timeout: 0 });
  const path = join(workFolder(), "plot.html");
  writeFileSync(path, await plotHtml(records, options));
  const url = pathToFileURL(path).href;
  const page = await (await browser).newPage(SCREEN);
  const complaints = [];
  page.setDefaultTimeout(60_000);
  page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(error.stack));
  page.on("request", (request) => request.url() !== url && complaints.push(request.url()));
  context.onTestFinished(async () => {
    await page.close();
    expect(complaints).toEqual([]);
  });
  await page.addInitScript(setUp);
  await page.goto(url);

  async function settle() {
    await page.waitForSelector("main[aria-busy=false]");
    await page.evaluate(
      () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
    );
  }
  async function picture() {
    await settle();
    return page.screenshot({ clip: await page.locator("main").boundingBox() });
  }
  let last = await picture();
  /** Whether the picture differs from what it was when last asked. */
  async function hasChanged() {
    const before = last;
    last = await picture();
    return !last.equals(before);
  }
  const { x, y, width, height } = await page.locator("main").boundingBox();
  const control = (name) => page.getByLabel(name, { exact: true });
  return { page, settle, hasChanged, control, middle: [x + width / 2, y + height / 2] };
}

async function drag({ mouse }, [x, y]) {
  await mouse.move(x, y);
  await mouse.down();
  await mouse.move(x + 50, y + 10);
  await mouse.up();
}

test("a model turns by keys, mouse and touch, and a slider cuts it", async (context) => {
  const { page, hasChanged, control, middle } = await open(context, samplesOf("model"));
  expect(await page.locator("canvas").count()).toBe(1);
  expect(await hasChanged()).toBe(false);
  await page.keyboard.press("ArrowLeft");
  expect(await hasChanged()).toBe(true);
  await drag(page, middle);
  expect(await hasChanged()).toBe(true);
  const session = await page.context().newCDPSession(page);
  const [x, y] = middle;
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
  await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x: x + 60, y }] });
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  expect(await hasChanged()).toBe(true);
  await control("Layers").fill("9");
  expect(await hasChanged()).toBe(true);
});

test("pointing at a cable picks it out", async (context) => {
  const row = (y) => [0, 1, 2].map((x) => [x, y, 1]);
  const routes = ["low", "middle", "high"].map((name, y) => ({ pair: y + 1, name, cells: row(y) }));
  const routing = {
    ...samplesOf("routing")[0],
    kind: "pairs",
    size: [3, 3, 3],
    routes,
    walls: [[0, 0, 0, 1]],
  };
  const { page, hasChanged, control, middle } = await open(context, [routing]);
  await page.mouse.move(...middle);
  expect(await hasChanged()).toBe(true);
  expect(await control("Cable").inputValue()).toBe("middle");
  await page.mouse.move(1, 1);
  expect(await hasChanged()).toBe(true);
  expect(await control("Cable").inputValue()).toBe("All cables");
});

test("a replay scrubs and plays up to its fault", async (context) => {
  const { records } = await runShell(
    "cd fixtures/trace-sim; trace-sim floating.txt --target pyramid.mdl --format replay",
  );
  const [replay] = records();
  const { page, hasChanged, control } = await open(context, [replay]);
  expect(await page.getByRole("alert").textContent()).toContain("step 3, bot 1, Fill 1 0 1: ungrounded");
  await control("Step").fill("1");
  expect(await hasChanged()).toBe(true);
  await control("Speed").selectOption("20 steps/s");
  await control("Play").click();
  await page.locator("output").getByText(replay.energy.toLocaleString("en-US")).waitFor();
  expect(await hasChanged()).toBe(true);
});

test("a game plays, pauses and scrubs", async (context) => {
  const [play] = samplesOf("play");
  const { page, hasChanged, control } = await open(context, [play]);
  await control("Speed").selectOption("1 step/s");
  await control("Play").click();
  await page.waitForFunction(() => document.querySelector("input").value !== "0");
  await control("Pause").click();
  expect([await hasChanged(), await hasChanged()]).toEqual([true, false]);
  await control("Step").fill(`${play.steps}`);
  expect(await hasChanged()).toBe(true);
  expect(await page.locator("output b").allTextContents()).toEqual([`${play.steps}`, `${play.score}`]);
});

test("a tour moves and zooms, and follows the choice of light or dark", async (context) => {
  const { page, hasChanged, control, middle } = await open(context, samplesOf("tour"));
  await drag(page, middle);
  expect(await hasChanged()).toBe(true);
  await page.keyboard.press("+");
  expect(await hasChanged()).toBe(true);
  await control("Light or dark").click();
  expect(await hasChanged()).toBe(true);
});

test("one page shows every view, without WebGL too, and names stay text", async (context) => {
  const records = [...VIEWS.keys()].flatMap(hostileSamplesOf);
  const { page, settle, control } = await open(context, records, {}, () => {
    HTMLCanvasElement.prototype.getContext = () => null;
  });
  const titles = [];
  for (const index of [...VIEWS.keys()].keys()) {
    await control("Figure").selectOption({ index });
    await settle();
    await page.locator(".sheet svg *, main td").first().waitFor({ state: "attached" });
    titles.push(await page.locator("h1").textContent());
  }
  expect(titles).toContain(HOSTILE);
  expect(await page.evaluate(() => [window.hacked, document.scripts.length, document.images.length])).toEqual(
    [undefined, 2, 0],
  );
});

test("levels show whole on a phone: names, figures, failed checks and faults", async (context) => {
  const script = `mkdir "season two"; cd "season two"
    cp "$FIXTURES/take.wav" "The long interview about everything, final mix, episode-01.wav"
    cp "$FIXTURES/interview.flac" "The long interview about everything, final mix, episode-02.flac"
    wave-rms --preset apple --max-true-peak -12 "$PWD"/* || test $? = 1`;
  const env = { FIXTURES: join(import.meta.dirname, "../../../../fixtures/wave-level") };
  const { page, settle } = await open(
    context,
    (await runShell(script, { cwd: workFolder(), env })).records(),
  );
  await page.setViewportSize({ width: 390, height: 720 });
  await page.waitForFunction(() => document.querySelector(".sheet svg").getBoundingClientRect().width <= 390);
  await settle();
  const texts = await page
    .locator(".sheet text")
    .evaluateAll((all) =>
      all.map((text) => ({ text: text.textContent, ...text.getBoundingClientRect().toJSON() })),
    );
  const shown = texts.map(({ text }) => text.replaceAll("\u00a0", " ")).join(" ");
  for (const wanted of [
    "episode-01.wav",
    "episode-02.flac",
    "−25.3 LUFS, −11.5 dBTP",
    "target −16 LUFS",
    "true peak -11.47 dBTP, wanted at most -12",
    "silence from 0:03.8 to 0:07.1",
  ]) {
    expect(shown).toContain(wanted);
  }
  expect(texts.filter(({ left, right, height }) => left < 0 || right > 390 || height < 11)).toEqual([]);
  const overlaps = (a, b) =>
    a.left < b.right && b.left < a.right && a.top + 2 < b.bottom && b.top + 2 < a.bottom;
  expect(texts.filter((a) => texts.some((b) => a !== b && overlaps(a, b)))).toEqual([]);
});
