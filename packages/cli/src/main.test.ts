// What the harness promises beyond test/contract.test.ts, seen through one tool.
import * as fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { needs } from "../../../test/support/programs.ts";
import { runProgram, runShell, runTool, workFolder } from "../../../test/support/run.ts";

const HALT = Buffer.from([0xff]);
const folder = () => workFolder({ "halt.txt": "Halt\n", "old.nbt": "old" });
const encode = (cwd: string, ...args: string[]) => runTool("trace-encode", ["halt.txt", ...args], { cwd });

test("-o follows a link and keeps the mode", async () => {
  const cwd = folder();
  fs.chmodSync(join(cwd, "old.nbt"), 0o640);
  fs.symlinkSync("old.nbt", join(cwd, "link.nbt"));
  fs.symlinkSync("new.nbt", join(cwd, "dangling.nbt"));
  await encode(cwd, "-o", "link.nbt");
  await encode(cwd, "-o", "dangling.nbt");
  expect(["old.nbt", "new.nbt"].map((name) => fs.readFileSync(join(cwd, name)))).toEqual([HALT, HALT]);
  expect(fs.statSync(join(cwd, "old.nbt")).mode & 0o777).toBe(0o640);
  expect(fs.lstatSync(join(cwd, "link.nbt")).isSymbolicLink()).toBe(true);
});

test.each(["ln halt.txt same; trace-encode halt.txt -o same", "trace-encode -o halt.txt < halt.txt"])(
  "-o never replaces an input: %s",
  async (script) => {
    const cwd = folder();
    expect(await runShell(script, { cwd })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("is also an input"),
    });
    expect(fs.readFileSync(join(cwd, "halt.txt"), "utf8")).toBe("Halt\n");
  },
);

test.each([
  "trace-encode halt.txt -o -",
  "trace-encode halt.txt -o /dev/stdout",
  "mkfifo pipe; cat pipe & trace-encode halt.txt -o pipe; wait; test -p pipe",
  "trace-encode <(cat halt.txt)",
])("%s reaches stdout", async (script) => {
  expect(await runShell(script, { cwd: folder() })).toMatchObject({ status: 0, bytes: HALT });
});

test.runIf(fs.existsSync("/dev/full")).each([
  ["trace-encode halt.txt > /dev/full", "stdout: cannot write: no space left on device"],
  ["trace-encode halt.txt -o /dev/full", "/dev/full: cannot write: no space left on device"],
  ["trace-encode halt.txt -o none/a.nbt", "none/a.nbt: cannot write: no such file or directory"],
  ["trace-encode .", ".: is a directory; expected a file (batch-run takes folders)"],
  ["trace-encode - - < halt.txt", "stdin can be only one of the inputs; name a file for the other"],
  ["trace-encode $'a\\nb'", "a\\x0ab: no such file or directory"],
  ["trace-encode halt.txt halt.txt", "the nbt format holds one result, and this is a second; use batch-run"],
])("%s fails with one line", async (script, message) => {
  expect(await runShell(script, { cwd: folder() })).toMatchObject({
    status: 2,
    stderr: `trace-encode: ${message}\n`,
  });
});

test.for([
  ["trace-encode", "Name a file or pipe one in"],
  ["trace-encode halt.txt", "the nbt format is binary; pipe it, or write it to a file with -o result.nbt"],
])("on a terminal, %s explains itself", async ([command, message], context) => {
  needs(context, "script");
  const { status, stdout } = await runProgram("script", ["-qec", command, "/dev/null"], { cwd: folder() });
  expect([status, stdout]).toEqual([2, expect.stringContaining(message)]);
});

test("completion offers options and their choices", async () => {
  const { stdout } = await runShell(`eval "$(trace-decode --completion bash)"
    offer() { COMP_WORDS=(trace-decode "$@") COMP_CWORD=$#; _karakuri_trace_decode; echo "\${COMPREPLY[*]}"; }
    offer --fo; offer --format j`);
  expect(stdout).toBe("--format\njson\n");
});

test("long work shows a bar on a terminal, and nowhere else", async (context) => {
  needs(context, "script");
  const cwd = workFolder({ "in/a": "" });
  // The job ends only once the bar has been drawn.
  const command = "batch-run 'until grep -q \"0 of 1 files\" screen; do sleep 0.1; done' in --out out";
  const onTerminal = await runProgram("script", ["-qfec", command, "screen"], { cwd });
  expect([onTerminal.status, onTerminal.stdout]).toEqual([0, expect.stringContaining("░ 0% 0 of 1 files")]);
  expect((await runShell("batch-run 'sleep 1.5' in --out out", { cwd })).stderr).toBe(
    "batch-run: 1 file: 1 done\n",
  );
});

test("-o refuses the extension of a format that the tool does not write", async () => {
  const cwd = folder();
  expect(await encode(cwd, "-o", "halt.json")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("halt.json: this tool does not write .json; expected .nbt"),
  });
  await encode(cwd, "-o", "halt.json", "--format", "nbt");
  expect(fs.readFileSync(join(cwd, "halt.json"))).toEqual(HALT);
});

test.each([
  ...["kmz", "step", "DXF", "gcode", "docx", "m4a", "yaml"].map((ending) => [ending, 2] as const),
  ...["out", "log", "bin", "dat", "v2"].map((ending) => [ending, 0] as const),
])("-o halt.%s gives status %i", async (ending, status) => {
  expect((await encode(folder(), "-o", `halt.${ending}`)).status).toBe(status);
});
