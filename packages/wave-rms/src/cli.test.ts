import { once } from "node:events";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { floatWav, steppedSine } from "@karakuri/audio/testing";
import { expect, test } from "vitest";
import { needs } from "../../../test/support/programs.ts";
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
  expect(column("failed")).toEqual(["", "loudness", "loudness"]);
});

test("FAIL names each rule that failed", async () => {
  const args = ["--target", "-16", "--max-true-peak", "-6", "--format", "text"];
  const { stdout } = await runTool("wave-rms", args, { stdin: tone(-3).subarray(0, -4000) });
  expect(stdout.match(/^FAIL.*/gm)).toEqual([
    "FAIL       loudness -6 LUFS, wanted -17 to -15",
    "FAIL       true peak -2.99 dBTP, wanted at most -6",
    "FAIL       not complete: the file is cut short or damaged",
  ]);
});

test("an album is gated as a whole, and has no figures if a track cannot be read", async () => {
  const cwd = workFolder({ "loud.wav": tone(-10), "soft.wav": tone(-16), "faint.wav": tone(-40) });
  const args = ["--album", "--replaygain", "loud.wav", "soft.wav", "faint.wav"];
  const [loud, , , album] = (await runTool("wave-rms", args, { cwd })).records();
  // The faint track is under the gate, and the other two are averaged as powers.
  const lufs = 10 * Math.log10((10 ** -1.3 + 10 ** -1.9) / 2);
  expect(album).toMatchObject({ tracks: 3, duration: 3, lufs: expect.closeTo(lufs, 1) });
  expect(loud.replayGain).toEqual({
    trackGainDb: expect.closeTo(-5, 1),
    trackPeak: loud.peak,
    albumGainDb: -18 - album.lufs,
    albumPeak: loud.peak,
    dualMono: false,
  });
  const partial = await runTool("wave-rms", [...args, "missing.wav"], { cwd });
  expect(partial.records().map((level) => level.replayGain)).toEqual([undefined, undefined, undefined]);
});

test("Opus gets its own gain tags too", async () => {
  const [level] = (await runTool("wave-rms", ["--replaygain", "fixtures/wave-rms/episode-1.opus"])).records();
  expect(level.replayGain.r128TrackGain / 256).toBeCloseTo(level.replayGain.trackGainDb - 5, 2);
});

test("ffmpeg takes no file's name for an option or a URL, and leaves stdin and no temporary file", async (context) => {
  needs(context, "ffmpeg");
  const cwd = workFolder({ "in.wav": tone(-6), "tmp/.keep": "" });
  const script = `ffmpeg -v error -nostdin -i in.wav -c:a alac a.m4a
    cp a.m4a ./-i; cp a.m4a 'concat:a|b'
    printf '%s\\n' -i 'concat:a|b' | while read -r name; do wave-rms -- "$name"; done
    cat a.m4a | TMPDIR=tmp wave-rms`;
  expect((await runShell(script, { cwd })).records()).toMatchObject(
    [{ name: "-i" }, { name: "concat:a|b" }, {}].map((level) => ({ ...level, codec: "alac", frames: 48000 })),
  );
  expect(readdirSync(join(cwd, "tmp"))).toEqual([".keep"]);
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
  ["--album --window 1", "--album is for whole files"],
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
