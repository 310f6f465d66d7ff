import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { type Browser, launch } from "puppeteer-core";
import type { Bench, Benchmark } from "./support/benchmark.ts";
import { measure } from "./support/measure.ts";
import { unpack } from "./support/zip.ts";

interface Case {
  name: string;
  /** Makes the record, from the unpacked archives. */
  record(folder: string): Promise<string>;
}

const TARGET = { seconds: 5, bytes: 5e6 };
const TOUR_STOPS = 100_000;
const BROWSER_FLAGS = ["--force-prefers-reduced-motion", "--no-sandbox", "--enable-unsafe-swiftshader"];
const OPENINGS = { html: "<!doctype html>", svg: "<svg ", png: "\x89PNG" };

/** Points along a rippled spiral. Drawing does not care whether a tour is short. */
function spiralTour(): string {
  const stops = Array.from({ length: TOUR_STOPS }, (_, i) => {
    const angle = Math.sqrt(i) * 1.5;
    const radius = angle + 2 * Math.sin(i * 1.3);
    return { id: i + 1, name: `${i + 1}`, x: radius * Math.cos(angle), y: radius * Math.sin(angle), leg: 1 };
  });
  return JSON.stringify({ type: "tour", length: TOUR_STOPS, unit: "cost", closed: false, stops });
}

const outputOf = async (cwd: string, ...command: string[]): Promise<string> =>
  (await measure(command, { cwd })).stdout;

const CASES: Case[] = [
  { name: "model FR115, source", record: (folder) => outputOf(folder, "model-decode", "FR115_src.mdl") },
  { name: "tour of 100,000 points", record: async () => spiralTour() },
  {
    name: "replay of LA109's default trace",
    record: (folder) =>
      outputOf(folder, "trace-sim", "LA109.nbt", "--target", "LA109_tgt.mdl", "--format", "replay"),
  },
];

/** Opens a page, winds any timeline to its end, and gives the CPU seconds of the page's own thread. */
async function openPage(
  browser: Browser,
  path: string,
  energy: number | undefined,
  bench: Bench,
): Promise<number> {
  const page = await browser.newPage();
  page.setDefaultTimeout(0);
  page.on("pageerror", (error) => bench.check(false, `${path}: ${error}`));
  const session = await page.createCDPSession();
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  await page.goto(pathToFileURL(path).href);
  await page.waitForSelector("main[aria-busy=false]");
  await (await page.$("[aria-label=Step]"))?.press("End");
  await page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))");
  if (energy !== undefined) {
    const shown = await page.$$eval("output b", (all) => all.map(({ textContent }) => textContent));
    bench.check(shown.includes(energy.toLocaleString("en-US")), `the page ends at ${shown}, not ${energy}`);
  }
  const { metrics } = await session.send("Performance.getMetrics");
  await page.close();
  return metrics.find(({ name }) => name === "TaskDuration")?.value ?? Number.NaN;
}

export default {
  usage:
    "DIR holds the contest's problemsF.zip, problemsL.zip and dfltTracesL.zip. Large records are drawn in each format.",
  options: { browser: "Path of a Chromium, in which to open each page" },
  async run(bench: Bench): Promise<void> {
    const folder = unpack(
      ...["problemsF", "problemsL", "dfltTracesL"].map((name) => join(bench.data, `${name}.zip`)),
    );
    const { browser: executablePath } = bench.options;
    const browser = executablePath ? await launch({ executablePath, args: BROWSER_FLAGS }) : undefined;
    const row = bench.table(
      "record",
      "format",
      "wall s",
      "CPU s",
      "file, MB",
      "under 5 s and 5 MB",
      "opening, CPU s",
    );
    for (const { name, record } of CASES.filter(({ name }) => bench.selects(name))) {
      const text = await record(folder);
      writeFileSync(join(folder, "record.jsonl"), text);
      for (const [format, opening] of Object.entries(OPENINGS)) {
        const path = join(folder, `plot.${format}`);
        const { status, wallSeconds, cpuSeconds } = await measure(
          ["record-plot", "record.jsonl", "-o", path],
          { cwd: folder },
        );
        bench.check(
          status === 0 && readFileSync(path, "latin1").startsWith(opening),
          `${name}: no ${format} file`,
        );
        const { size } = statSync(path);
        const opened =
          format === "html" && browser
            ? await openPage(browser, path, JSON.parse(text).energy, bench)
            : undefined;
        const figures = [wallSeconds, cpuSeconds, size / 1e6].map((figure) => figure.toFixed(2));
        row(
          name,
          format,
          ...figures,
          bench.target(wallSeconds < TARGET.seconds && size < TARGET.bytes),
          opened?.toFixed(2) ?? "",
        );
      }
    }
    await browser?.close();
  },
} satisfies Benchmark;
