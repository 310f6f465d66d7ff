import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { runShell, runTool } from "../../../test/support/run.ts";

const TOWER = "fixtures/model-decode/tower.mdl";

test.each(["vox", "stl", "obj"])("a model comes back from %s as the same voxels", async (format) => {
  const resolution = format === "vox" ? "" : "--resolution 30";
  const { stdout } = await runShell(`model-encode ${TOWER} --format ${format} | model-import ${resolution}`);
  const [original] = (await runTool("model-decode", [TOWER])).records();
  expect(JSON.parse(stdout).runs).toEqual(original.runs);
});

test("floating parts are reported on stderr, with status 0", async () => {
  const { status, stderr } = await runTool("model-import", [], { stdin: "0 0 0\n0 2 0\n" });
  expect([status, stderr]).toEqual([0, expect.stringContaining("kept 1 floating part (1 voxel)")]);
});

test("a record keeps its placement through a second import", async () => {
  const first = await runTool("model-import", ["fixtures/model-import/case.stl"]);
  expect((await runTool("model-import", [], { stdin: first.stdout })).stdout).toBe(first.stdout);
});

test("text that happens to have the size of a .mdl is still text", async () => {
  const stdin = ` ${readFileSync("fixtures/model-import/stairs.csv", "utf8")}`.padEnd(1 + 32 ** 3 / 8, "\n");
  expect((await runTool("model-import", [], { stdin })).records()).toMatchObject([{ count: 20 }]);
});

test("a .mdl with no Void voxel is not taken for text", async () => {
  const stdin = Buffer.alloc(1 + 10 ** 3 / 8, 0xff).fill(10, 0, 1);
  expect((await runTool("model-import", [], { stdin })).records()).toMatchObject([
    { resolution: 12, count: 1000 },
  ]);
});
