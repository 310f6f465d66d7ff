import { once } from "node:events";
import { floatWav, steppedSine } from "@karakuri/audio/testing";
import { expect, test } from "vitest";
import { runShell, runTool, startTool, workFolder } from "../../../test/support/run.ts";

const tone = (decibels: number, parts = {}) => floatWav([steppedSine([[1, decibels]])], parts);

test("a folder is checked in one line, with a row a file and status 1", async () => {
  const cwd = workFolder({ "good.wav": tone(-13), "=quiet.wav": tone(-20), "silent.wav": tone(-Infinity) });
  const args = ["--target", "-16", "--format", "csv", "good.wav", "=quiet.wav", "silent.wav"];
  const { status, stdout } = await runTool("wave-rms", args, { cwd });
  const [header, ...rows] = stdout
    .trimEnd()
    .split("\n")
    .map((line) => line.split(","));
  const column = (name: string) => rows.map((row) => row[header.indexOf(name)]);
  expect(status).toBe(1);
  expect(column("name")).toEqual(["good.wav", `"'=quiet.wav"`, "silent.wav"]);
  expect(column("peakDb")).toEqual(["-13", "-20", ""]);
  expect(column("pass")).toEqual(["true", "false", "false"]);
});

test("a window is printed while the input is still open", async () => {
  const child = startTool("wave-rms", ["--window", "1"]);
  child.stdin.write(tone(-6, { dataSize: 0xffffffff }));
  const [line] = await once(child.stdout, "data");
  expect(JSON.parse(line)).toMatchObject({ type: "level", start: 0, frames: 48000 });
});

test("a saved spectrum becomes a tone that measures as it claims", async () => {
  const script = `printf '1\\n0.5\\n0.3\\n' | wave-rms --maximize | tee saved.json
    wave-rms --maximize saved.json --format wav --bits 24 --rate 44100 --frequency 440 --duration 0.5 | wave-rms
    wave-rms --maximize saved.json --plain --format wav | wave-rms`;
  const [spectrum, best, plain] = (await runShell(script, { cwd: workFolder() })).records();
  expect(best).toMatchObject({ sampleRate: 44100, frames: 22050, rms: expect.closeTo(spectrum.rms, 4) });
  expect(plain.rms).toBeCloseTo(spectrum.plainRms, 4);
});

test.for([
  ["--tolerance 1", "--tolerance needs --target"],
  ["--rate 8000", "--rate needs --input-format raw"],
  ["--input-format raw --rate 8000", "raw PCM needs its whole layout"],
  ["--format wav", "needs --maximize"],
  ["--maximize", "found WAV audio"],
  ["--shape saw --loudness", "--loudness is for measuring"],
  ["--shape flat --harmonics 1000 --frequency 440 --format wav", "would alias"],
])("refuses %s", async ([args, message]) => {
  const { status, stdout, stderr } = await runTool("wave-rms", args.split(" "), { stdin: tone(0) });
  expect({ status, stdout, stderr }).toEqual({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining(message),
  });
});

test("the name that a batch gives stdin is only a name", async () => {
  const name = "fixtures/wave-rms/chimes.wav/elsewhere.wav";
  const run = await runShell("wave-rms < fixtures/wave-rms/chimes.wav", {
    env: { KARAKURI_STDIN_NAME: name },
  });
  expect(run.records()).toMatchObject([{ name, frames: 32_000 }]);
});
