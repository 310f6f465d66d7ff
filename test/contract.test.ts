// The command-line contract, against the built bin of every tool. A tool's shape selects its tests.
import { once } from "node:events";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { open } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { fixturesFolder, readFixtures, wordsOf } from "../scripts/workspace/fixtures.ts";
import { listTools } from "../scripts/workspace/packages.ts";
import { checkRecords } from "./support/records.ts";
import { finish, runProgram, runTool, startTool, workFolder } from "./support/run.ts";

/** Neither text nor the start of any binary format that we read. */
const GARBAGE = Buffer.from([0xfc, 0x80, 0x00, 0xc1, 0x07, 0x81, 0xfb]);

const oneLine = (start: string) => expect.stringMatching(new RegExp(`^${start}[^\\n]*\\n$`));

describe.each(listTools().map((tool) => [tool.name, tool] as const))(
  "%s",
  async (name, { folder, manifest }) => {
    const { default: tool } = await import(join(folder, "src/cli.ts"));

    /** The tool's first fixture run, in a copy of its folder. */
    function sample() {
      const cwd = workFolder({ "bad.bin": GARBAGE });
      cpSync(fixturesFolder(name), cwd, { recursive: true });
      const [first] = readFixtures(name).runs;
      const { args = [], inputs = [] } = first;
      const stdin = first.stdin && readFileSync(join(cwd, first.stdin));
      const run = (words: string[], options = {}) =>
        runTool(name, [...args, ...words], { cwd, stdin, ...options });
      return { cwd, args, inputs, run };
    }

    test("help leads with examples and fits two screens", async () => {
      const { status, stdout } = await runTool(name, ["--help"]);
      expect(status).toBe(0);
      expect(stdout.startsWith(`${name}: ${manifest.description}\n\nExamples:\n`)).toBe(true);
      expect(stdout.endsWith(`Manual: man ${name}, and ${folder}/README.md\n`)).toBe(true);
      expect(stdout.includes("\nThe default format is ")).toBe(tool.formats !== undefined);
      expect(stdout.split("\n").length).toBeLessThan(80);
    });

    test("prints its version", async () => {
      expect(await runTool(name, ["--version"])).toMatchObject({
        status: 0,
        stdout: `${manifest.version}\n`,
      });
    });

    test("an unknown option suggests the nearest", async () => {
      expect(await runTool(name, ["--quite"])).toMatchObject({
        status: 2,
        stdout: "",
        stderr: `${name}: unknown option --quite; did you mean --quiet?\n`,
      });
    });

    test("a closed pipe ends it quietly", async () => {
      const { cwd, args, inputs } = sample();
      const child = startTool(name, [...args, ...inputs], { cwd });
      child.stdout.destroy();
      child.stdin.end();
      const [stderr, [status]] = await Promise.all([child.stderr.toArray(), once(child, "close")]);
      expect([status, stderr.join("")]).toEqual([0, ""]);
    });

    if (tool.interactive) return;

    test("stdin gives what the file gives", async () => {
      const { cwd, inputs, run } = sample();
      const fromFile = await run(inputs);
      expect(fromFile).toMatchObject({ status: 0, stderr: "" });
      expect(fromFile.bytes.length).toBeGreaterThan(0);
      const [first, ...rest] = inputs;
      const fromStdin = await run(rest.length > 0 ? ["-", ...rest] : [], {
        stdin: readFileSync(join(cwd, first)),
        env: { KARAKURI_STDIN_NAME: first },
      });
      expect(fromStdin.status).toBe(0);
      expect(fromStdin.bytes.equals(fromFile.bytes)).toBe(true);
    });

    if (tool.formats.json)
      test("records fit their schemas", async () => {
        const { inputs, run } = sample();
        await checkRecords((await run([...inputs, "--format", "json"])).stdout);
      });

    if (tool.formats.text)
      test("a name cannot drive the terminal", async () => {
        const { cwd, inputs, run } = sample();
        const [first, ...rest] = inputs;
        const hostile = `\x1b[2J\x9b${first}`;
        cpSync(join(cwd, first), join(cwd, hostile));
        const { status, stdout, stderr } = await run([hostile, ...rest, "--format", "text"]);
        expect(status).toBe(0);
        expect(stdout + stderr).not.toMatch(/[^\P{Cc}\t\n]/u);
      });

    test("bad input gets one line that names it", async () => {
      const { inputs, run } = sample();
      expect(await run(["bad.bin", ...inputs.slice(1)])).toMatchObject({
        status: 2,
        stdout: "",
        stderr: oneLine(`${name}: bad\\.bin:`),
      });
    });

    if (tool.each)
      test("a bad file among several is reported, and the rest go on", async () => {
        const { inputs, run } = sample();
        const alone = await run(inputs);
        const [format] = Object.values(tool.formats) as { single?: boolean }[];
        const copies = format.single ? 1 : 2;
        const mixed = await run(["missing.txt", ...inputs, "bad.bin", ...(copies > 1 ? inputs : [])]);
        expect(mixed.status).toBe(2);
        expect(mixed.stderr.split("\n")).toEqual([
          `${name}: missing.txt: no such file or directory`,
          expect.stringContaining("bad.bin"),
          "",
        ]);
        expect(mixed.bytes.equals(Buffer.concat(Array(copies).fill(alone.bytes)))).toBe(true);
      });

    test(`empty input is ${tool.allowsEmpty ? "no" : "an"} error`, async () => {
      const expected = tool.allowsEmpty
        ? { status: 0, stderr: "" }
        : { status: 2, stdout: "", stderr: `${name}: stdin: is empty\n` };
      expect(await sample().run([])).toMatchObject(expected);
    });

    test("-o keeps the old file after a failure, and replaces it after a success", async () => {
      const { cwd, inputs, run } = sample();
      writeFileSync(join(cwd, "result"), "old");
      const before = readdirSync(cwd);
      expect((await run([...inputs, "bad.bin", "-o", "result"])).status).toBe(2);
      expect(readFileSync(join(cwd, "result"), "utf8")).toBe("old");
      expect(await run([...inputs, "-o", "result"])).toMatchObject({ status: 0, stdout: "" });
      expect(readFileSync(join(cwd, "result")).equals((await run(inputs)).bytes)).toBe(true);
      expect(readdirSync(cwd)).toEqual(before);
    });

    test("Ctrl-C while it waits for input gives status 130", async () => {
      const { cwd, args, inputs } = sample();
      await runProgram("mkfifo", ["slow"], { cwd });
      const child = startTool(name, [...args, "slow", ...inputs.slice(1)], { cwd });
      // This returns once the tool has opened the other end.
      const pipe = await open(join(cwd, "slow"), "w");
      child.kill("SIGINT");
      expect(await finish(child)).toMatchObject({ status: 130, stdout: "" });
      await pipe.close();
    });

    if (!tool.search) return;

    test("Ctrl-C prints the best answer so far", async () => {
      const { busy = {} } = readFixtures(name);
      const words = [...wordsOf(busy), "--time-limit", "600", "--format", "json"];
      // On a slow machine the signal may come before the search begins; then wait longer.
      for (let milliseconds = 700; ; milliseconds *= 2) {
        const child = startTool(name, words, { cwd: fixturesFolder(name) });
        const outcome = finish(child);
        await setTimeout(milliseconds);
        child.kill("SIGINT");
        const { status, stdout, records } = await outcome;
        if (stdout === "" && (status === 130 || status === null)) continue;
        expect(status).toBe(130);
        expect(records()).toMatchObject([{ stopped: "interrupt" }]);
        return;
      }
    });
  },
);
