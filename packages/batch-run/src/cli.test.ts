import {
  chmodSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { finish, runTool, startTool } from "../../../test/support/run.ts";
import { batchIn, outcomes } from "./testing/batch.ts";
import { AWKWARD_NAMES } from "./testing/names.ts";

const isRunning = (pid: string) =>
  existsSync(`/proc/${pid}`) && !/\) Z/.test(readFileSync(`/proc/${pid}/stat`, "utf8"));

test("writes a result for each file, and a summary", async () => {
  const { run, read } = batchIn({ "a.txt": "one\n", "b.TXT": "two\n", "deep/c.txt": "three\n", "d.md": "" });
  const result = await run("tr a-z A-Z", "--glob", "**/*.txt", "--ext", ".up");
  expect(result).toMatchObject({ status: 0, stderr: "batch-run: 3 files: 3 done\n" });
  expect(result.records().map(({ name, output }) => [name, read(output)])).toEqual([
    ["in/a.txt", "ONE\n"],
    ["in/b.TXT", "TWO\n"],
    ["in/deep/c.txt", "THREE\n"],
  ]);
  expect(read("out/deep/c.up")).toBe("THREE\n");
});

test.each(['cat "$FILE"', "cat $FILE"])("file names stay text in %s", async (pipeline) => {
  const { cwd, run, read } = batchIn(Object.fromEntries(AWKWARD_NAMES.map((name) => [name, name])));
  const result = await run(pipeline);
  expect(result.status).toBe(0);
  expect(result.records().map(({ output }) => read(output))).toEqual(AWKWARD_NAMES.toSorted());
  expect(readdirSync(cwd)).toEqual(["in", "out"]);
});

test.each([
  ["grep -q good || exit 3", 3],
  ["(grep good || exit 3) | cat", 3],
  ["(grep good || exit 3) | grep good", 3],
  ["(grep good || exit 3) | cat; echo more", 3],
  ["(grep good || exit 3) | grep good && echo more", 3],
  ["grep good || kill -KILL $$", 137],
  ["grep good || cat < missing", 2],
])("a failure in %s fails that file alone", async (pipeline, status) => {
  const { run, results } = batchIn({ "a.txt": "bad\n", "b.txt": "good\n" });
  const result = await run(pipeline);
  expect(result.status).toBe(2);
  expect(result.records()).toMatchObject([{ outcome: "failed", status }, { outcome: "done" }]);
  expect(results()).toEqual(["b.out"]);
});

test("a stage cut off by head is no failure", async () => {
  expect((await batchIn({ a: "" }).run("yes | head -1")).status).toBe(0);
});

test("a rerun does only what is missing or changed, and keeps a result's mode", async () => {
  const { cwd, run } = batchIn({ a: "1", b: "2", c: "3" });
  await run("cat");
  utimesSync(join(cwd, "in/a"), 1, 1);
  writeFileSync(join(cwd, "in/b"), "9");
  chmodSync(join(cwd, "out/b.out"), 0o600);
  rmSync(join(cwd, "out/c.out"));
  expect(outcomes(await run("cat"))).toEqual(["unchanged", "done", "done"]);
  expect(statSync(join(cwd, "out/b.out")).mode & 0o777).toBe(0o600);
  expect(outcomes(await run("cat -"))).toEqual(["done", "done", "done"]);
});

test("kill -9 leaves no half result and no process, and a rerun finishes the job", async () => {
  const { cwd, run, read, results } = batchIn({ a: "1", b: "2" });
  const pipeline =
    'cat "$FILE"; if [[ $FILE == *b && ! -e pid ]]; then sleep 100 & echo $! >pid; wait; fi; echo " whole"';
  const child = startTool("batch-run", [pipeline, "in", "--out", "out"], { cwd });
  await vi.waitFor(() => expect([read("pid").at(-1), ...results()]).toEqual(["\n", "a.out"]), 60_000);
  child.kill("SIGKILL");
  await finish(child);
  await vi.waitFor(() => expect(isRunning(read("pid").trim())).toBe(false), 60_000);
  expect(results()).toEqual(["a.out"]);
  expect(outcomes(await run(pipeline))).toEqual(["unchanged", "done"]);
  expect(read("out/b.out")).toBe("2 whole\n");
  expect(readdirSync(join(cwd, "out/.batch-run"))).toHaveLength(2);
});

test("a time-out ends every stage, even one that ignores SIGTERM", async () => {
  const { run, results } = batchIn({ a: "1" });
  const result = await run("trap '' TERM; echo half; sleep 1000 | cat", "--timeout", "0.3");
  expect(result.records()).toMatchObject([{ outcome: "timeout", status: 124 }]);
  expect([result.status, results()]).toEqual([2, []]);
});

test("the jobs share the cores, and records keep the input's name", async () => {
  const { run, read } = batchIn({ "a.txt": "" });
  await run('echo "$KARAKURI_THREADS $KARAKURI_STDIN_NAME"');
  expect(read("out/a.out")).toBe(`${availableParallelism()} in/a.txt\n`);
});

test("never replaces an input, nor a file that it did not write", async () => {
  const { cwd, run, read } = batchIn({ "a.txt": "new" });
  const same = await runTool("batch-run", ["cat", "in", "--out", "in/", "--ext", "txt"], { cwd });
  expect(same.stderr).toContain("--out is the folder of inputs");
  await run("cat");
  writeFileSync(join(cwd, "out/a.md"), "mine");
  expect((await run("cat", "--ext", "md")).stderr).toContain("out/a.md: was not written by batch-run");
  expect(read("out/a.md")).toBe("mine");
  await run("cat", "--ext", "md", "--force");
  expect(read("out/a.md")).toBe("new");
});

test("results inside the folder of inputs are not taken for inputs", async () => {
  const { cwd } = batchIn({ "a.txt": "1" });
  const again = () => runTool("batch-run", ["cat", "in", "--out", "in/results", "--glob", "**"], { cwd });
  await again();
  expect(outcomes(await again())).toEqual(["unchanged"]);
});

test.each([
  [["cat |"], "the pipeline is not valid bash"],
  [["cat", "--glob", "*.none"], 'in: no file matches "*.none"'],
  [["cat", "--glob", "../**/*.md"], "which is outside in"],
])("refuses %j before any work", async ([pipeline, ...args], message) => {
  const { cwd, run } = batchIn({ "a.txt": "1", "../other.md": "" });
  expect(await run(pipeline, ...args)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  expect(existsSync(join(cwd, "out"))).toBe(false);
});
