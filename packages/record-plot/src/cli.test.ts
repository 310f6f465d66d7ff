import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { needs } from "../../../test/support/programs.ts";
import { runProgram, runShell, runTool, workFolder } from "../../../test/support/run.ts";
import { plotHtml, plotPng, plotSvg } from "./index.ts";
import { samplesOf, textsOf } from "./testing/samples.ts";

const lines = (...records) => records.map((record) => `${JSON.stringify(record)}\n`).join("");
const [model] = samplesOf("model");
const [match] = samplesOf("match");

test("the extension of -o chooses the format", async () => {
  const cwd = workFolder({ "in.jsonl": lines(match) });
  await runShell(
    "for to in html svg png; do record-plot in.jsonl -o out.$to --width 300 --height 200 --scale 2; done",
    { cwd },
  );
  const read = (extension) => readFileSync(join(cwd, `out.${extension}`));
  expect(read("html").toString()).toMatch(/^<!doctype html>/);
  expect(read("svg").toString()).toMatch(/^<svg [^>]*width="300" height="200"/);
  const png = read("png");
  expect([png.toString("latin1", 1, 4), png.readUint32BE(16), png.readUint32BE(20)]).toEqual([
    "PNG",
    600,
    400,
  ]);
});

test("a terminal gets the path of a page", async (context) => {
  const cwd = workFolder({ "in.jsonl": lines(match) });
  const args = ["-qec", "record-plot in.jsonl", "/dev/null"];
  const { stdout } = await runProgram(needs(context, "script"), args, { cwd, env: { TMPDIR: cwd } });
  expect(stdout.startsWith(join(cwd, "record-plot-"))).toBe(true);
  expect(readFileSync(stdout.trim(), "utf8")).toMatch(/^<!doctype html>/);
});

test("a .mdl file gives the picture that its record does", async () => {
  const mdl = "fixtures/model-decode/arch.mdl";
  const script = `diff <(record-plot ${mdl} --format svg) <(model-decode ${mdl} | record-plot --format svg)`;
  expect(await runShell(script)).toMatchObject({ status: 0, stdout: "", stderr: "" });
});

test("bad records are reported by line, an unknown type with the known ones, and the rest are drawn", async () => {
  const stdin = lines({ type: "banana" }, { ...model, resolution: 3 }, match);
  const { status, stdout, stderr } = await runTool("record-plot", ["--format", "svg"], { stdin });
  expect(status).toBe(2);
  expect(stderr.split("\n")).toEqual([
    expect.stringMatching(/^record-plot: stdin:1: .*"banana"; expected one of .*level, .*model/),
    expect.stringMatching(/^record-plot: stdin:2: model record: runs\.0 /),
    "",
  ]);
  expect(textsOf(stdout)).toContain("Player 0 wins");
});

test.each([
  ["a table", "name,lat,lon\nDepot,35,135\n", 'found "name,lat,lon"; expected records'],
  ["blank lines", "\n\n", 'found ""; expected records'],
])("%s gets one line", async (_, stdin, message) => {
  const { status, stdout, stderr } = await runTool("record-plot", [], { stdin });
  expect([status, stdout, stderr.split("\n")]).toEqual([2, "", [expect.stringContaining(message), ""]]);
});

test("what passes a limit is refused", async () => {
  await expect(plotSvg(Array(101).fill(match))).rejects.toThrow("the 100 that a picture holds");
  await expect(plotPng([match], { width: 16_000, height: 16_000 })).rejects.toThrow(
    "at most 64,000,000 pixels",
  );
  await expect(plotSvg([{ ...samplesOf("routing")[0], size: [1e4, 1e4, 1] }])).rejects.toThrow(
    "16,777,216 cells",
  );
  await expect(plotHtml(Array(10_001).fill(samplesOf("play")[0]))).rejects.toThrow(
    "the 10,000 that a page holds",
  );
  const wall = Array(201).fill(Array(200).fill(2));
  await expect(plotSvg([{ ...samplesOf("dig")[0], wall, after: wall }])).rejects.toThrow("40,000 cells");
  const amplitudes = Array(100_001).fill(1);
  await expect(plotSvg([{ ...samplesOf("spectrum")[0], amplitudes }])).rejects.toThrow("at most 100000");
});

test("too many figures are refused before any is prepared", async () => {
  const stdin = lines(...Array(101).fill({ ...model, resolution: 3 }));
  const { status, stderr } = await runTool("record-plot", ["--format", "svg"], { stdin });
  expect([status, stderr]).toEqual([
    2,
    "record-plot: found more figures than the 100 that a picture holds; write them as HTML\n",
  ]);
});

test("a PNG has a glyph of its own for each character, where a missing font would give equal boxes", async () => {
  const names = ["髙", "鬱", "あ", "ł", "Ж", "\u{10ffff}"];
  const pictures = new Set();
  for (const name of names) {
    const png = await plotPng([{ type: "model", name, resolution: 1, runs: [] }], {
      width: 200,
      height: 200,
    });
    pictures.add(Buffer.from(png).toString("base64"));
  }
  expect(pictures.size).toBe(names.length);
});
