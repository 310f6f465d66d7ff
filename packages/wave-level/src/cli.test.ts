import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { measured, shortWav, steppedSine } from "@karakuri/audio/testing";
import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import { ROOT } from "../../../scripts/workspace/packages.ts";
import { checkRecords } from "../../../test/support/records.ts";
import { finish, runProgram, runTool, startTool, workFolder } from "../../../test/support/run.ts";

const tone = (decibels: number) => shortWav([steppedSine([[1, decibels]])]);
const lufsOf = async (cwd: string, name: string) =>
  (await measured(readFileSync(join(cwd, name)), { loudness: true })).lufs;

test("to a file, the record is on stdout; in a pipe, a line is on stderr", async () => {
  const cwd = workFolder({ "a.wav": tone(-30) });
  const toFile = await runTool("wave-level", ["a.wav", "-o", "b.flac"], { cwd });
  await checkRecords(toFile.stdout);
  expect(toFile.records()).toMatchObject([
    { name: "a.wav", output: "b.flac", format: "flac", mode: "gain", pass: true },
  ]);
  expect(await lufsOf(cwd, "b.flac")).toBeCloseTo(-16, 1);
  const piped = await runTool("wave-level", ["--target", "-19"], {
    stdin: readFileSync(join(cwd, "b.flac")),
  });
  expect(piped.stderr).toBe("wave-level: -16.0 LUFS, -13.0 dBTP to -19.0 LUFS, -16.0 dBTP; gain -3.0 dB\n");
  expect(await measured(piped.bytes, { target: -19, tolerance: 0.1 })).toMatchObject({
    codec: "flac",
    pass: true,
  });
});

test("--out takes several, goes on past a bad one, and replaces nothing unasked", async () => {
  const cwd = workFolder({
    "a.wav": tone(-30),
    "b/a.wav": tone(-20),
    "bad.wav": "text",
    "quiet.wav": tone(-Infinity),
  });
  const run = (...args: string[]) => runTool("wave-level", args, { cwd });
  const first = await run("a.wav", "bad.wav", "b/a.wav", "quiet.wav", "--out", "done");
  expect(first.records().map(({ output, pass }) => [output, pass])).toEqual([
    ["done/a.wav", true],
    ["done/quiet.wav", false],
  ]);
  expect(first).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("already the result of another input"),
  });
  expect((await run("b/a.wav", "--out", "done")).stderr).toContain("add --force");
  expect((await run("b/a.wav", "--out", "done", "--force")).status).toBe(0);
  for (const args of [
    ["--out", ".", "--force"],
    ["-o", "./a.wav"],
  ]) {
    expect(await run("a.wav", ...args)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("is also an input"),
    });
  }
  expect(readFileSync(join(cwd, "a.wav")).equals(tone(-30))).toBe(true);
});

test("an album is written whole or not at all", async () => {
  const cwd = workFolder({ "a.wav": tone(-30), "b.wav": tone(-26) });
  const run = (...args: string[]) =>
    runTool("wave-level", ["--album", "--out", "done", "a.wav", "b.wav", ...args], { cwd });
  expect(await run("missing.wav")).toMatchObject({ status: 2, stdout: "" });
  expect(existsSync(join(cwd, "done/a.wav"))).toBe(false);
  expect((await run()).status).toBe(0);
  expect((await lufsOf(cwd, "done/b.wav")) - (await lufsOf(cwd, "done/a.wav"))).toBeCloseTo(4, 2);
});

test.for(["SIGINT", "SIGTERM"] as const)("%s leaves no temporary file", async (signal) => {
  const folder = workFolder();
  const child = startTool("wave-level", [], { env: { TMPDIR: folder } });
  child.stdin.write(tone(-20));
  while (readdirSync(folder).length === 0) await setTimeout(20);
  child.kill(signal);
  await finish(child);
  expect(readdirSync(folder)).toEqual([]);
});

test.for([
  ["a.wav a.wav -o b.wav", "use --out DIR for several"],
  ["a.wav -o b.wav --bitrate 128k", "--bitrate is for lossy output"],
  ["a.wav -o b.flac --bits float", "expected up to 24"],
  ["a.wav -o b.mp3", "writing mp3 needs ffmpeg, which is not on the PATH; install ffmpeg"],
])("refuses %s, and writes nothing", async ([args, message]) => {
  const cwd = workFolder({ "a.wav": tone(-30) });
  const run = await runTool("wave-level", args.split(" "), { cwd, env: { PATH: "" } });
  expect(run).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
  expect(readdirSync(cwd)).toEqual(["a.wav"]);
});

test("a user's bundle decodes MP3 with no package beside it", async () => {
  const contents = `import { setLevel } from "@karakuri/wave-level";
    const { after } = await setLevel("fixtures/wave-rms/encoded/mono.mp3", async () => {}, { format: "flac" });
    console.log(after.lufs.toFixed(1), "require" in globalThis);`;
  const outfile = join(workFolder(), "bundle.mjs");
  buildSync({
    stdin: { contents, resolveDir: ROOT },
    bundle: true,
    platform: "node",
    format: "esm",
    outfile,
  });
  expect(await runProgram(process.execPath, [outfile])).toMatchObject({
    stdout: "-16.0 false\n",
    stderr: "",
  });
});
