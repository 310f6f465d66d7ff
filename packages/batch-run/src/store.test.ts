import { cpSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runShell, runTool, workFolder } from "../../../test/support/run.ts";
import { batchIn, outcomes } from "./testing/batch.ts";

test.each([
  ["in/x.csv", "an input"],
  ["out/x.csv", "a result"],
])("-o %s is refused", async (path, role) => {
  const { run, read } = batchIn({ "x.csv": "mine" });
  await run("cat", "--ext", "csv");
  const { status, stderr } = await run("cat", "--ext", "csv", "-o", path);
  expect([status, stderr]).toEqual([2, `batch-run: ${path}: is also ${role}; write to another file\n`]);
  expect(read(path)).toBe("mine");
});

test("another folder's result is replaced only by force", async () => {
  const { cwd, run, read } = batchIn({ "r.txt": "january", "../feb/r.txt": "february" });
  const february = (...args) => runTool("batch-run", ["cat", "feb", "--out", "out", ...args], { cwd });
  await run("cat");
  expect((await february()).stderr).toContain("out/r.out: is the result of in/r.txt; --force replaces it");
  expect(read("out/r.out")).toBe("january");
  await february("--force");
  expect(read("out/r.out")).toBe("february");
});

test("a result is still its input's when the folder is spelled anew, or both have moved", async () => {
  const { cwd, run } = batchIn({ a: "1" });
  await run("cat");
  const moved = join(workFolder(), "moved");
  renameSync(cwd, moved);
  const again = await runTool("batch-run", ["cat -", join(moved, "in"), "--out", "out/"], { cwd: moved });
  expect(outcomes(again)).toEqual(["done"]);
});

test("a result that the user has edited is kept, even if edited while its job runs", async () => {
  const { cwd, run, read } = batchIn({ a: "1" });
  await run("cat");
  expect((await run("cat; printf mine >out/a.out")).stderr).toContain("has changed since batch-run wrote it");
  writeFileSync(join(cwd, "in/a"), "2");
  expect(outcomes(await run("cat"))).toEqual(["failed"]);
  expect(read("out/a.out")).toBe("mine");
});

test("the receipt is for the bytes that were read", async () => {
  const { cwd, run, read } = batchIn({ a: "1", b: "first" });
  const pipeline = "cat; [[ -e once ]] || printf second | tee once >in/b";
  await run(pipeline, "--jobs", "1");
  expect(read("out/b.out")).toBe("second");
  expect(outcomes(await run(pipeline))).toEqual(["unchanged", "unchanged"]);
  writeFileSync(join(cwd, "in/b"), "first");
  await run(pipeline);
  expect(read("out/b.out")).toBe("first");
});

test("an edit during the job, though undone, leaves the result to be made again", async () => {
  const { run } = batchIn({ a: "1" });
  const pipeline = "sleep 0.05; printf 2 >in/a; cat; printf 1 >in/a";
  expect((await run(pipeline)).stderr).toContain("in/a changed while its job ran");
  expect(outcomes(await run(pipeline))).toEqual(["done"]);
});

test("the batch goes on when its reader has gone", async () => {
  const { cwd, results } = batchIn(Object.fromEntries([..."abcdef"].map((name) => [name, name])));
  const { status } = await runShell("batch-run 'sleep 0.05; cat' in --out out --jobs 1 | head -1", { cwd });
  expect([status, results().length]).toEqual([0, 6]);
});

test("a result whose input now has another name is reported", async () => {
  const { cwd, run } = batchIn({ "a.csv": "1" });
  await run("cat");
  writeFileSync(join(cwd, "in/a.tsv"), "2");
  expect((await run("cat")).stderr).toContain("out/a.out is an old result of in/a.csv");
});

test("a file or folder whose name is not UTF-8 is named as such", async () => {
  const { cwd, run } = batchIn({ a: "1" });
  const latin1 = (name: string) => Buffer.from(join(cwd, name), "latin1");
  writeFileSync(latin1("in/café"), "2");
  mkdirSync(latin1("in/été"));
  const misnamed = { outcome: "failed", stderr: expect.stringContaining("not UTF-8") };
  expect((await run("cat", "--glob", "**")).records()).toMatchObject([
    { outcome: "done" },
    misnamed,
    misnamed,
  ]);
});

test("receipts of version 1 still hold, but for a status 1", async () => {
  const { cwd, run } = batchIn({});
  const restore = () => {
    rmSync(join(cwd, "out"), { recursive: true, force: true });
    cpSync(join(import.meta.dirname, "testing/version-1"), cwd, { recursive: true });
  };
  restore();
  expect(outcomes(await run("grep o", "--allow-status", "1"))).toEqual([
    "unchanged",
    "unchanged",
    "unchanged",
  ]);
  restore();
  writeFileSync(join(cwd, "in/b"), "too");
  expect(outcomes(await run("grep o"))).toEqual(["unchanged", "done", "failed"]);
  restore();
  renameSync(join(cwd, "in"), join(cwd, "other"));
  const other = await runTool("batch-run", ["cat", "other", "--out", "out"], { cwd });
  expect(outcomes(other)).toEqual(["failed", "failed", "failed"]);
  expect(readFileSync(join(cwd, "out/a.out"), "utf8")).toBe("one\n");
});
