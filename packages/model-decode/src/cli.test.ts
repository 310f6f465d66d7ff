import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { runShell, runTool } from "../../../test/support/run.ts";
import { decodeModel } from "./index.ts";

const MDL = Uint8Array.of(2, 0b10110000);

test("the bin and the library give runs along z", async () => {
  const record = {
    type: "model",
    resolution: 2,
    count: 3,
    runs: [
      [1, 0, 0, 2],
      [1, 1, 1, 1],
    ],
  };
  expect((await runTool("model-decode", [], { stdin: MDL })).records()).toEqual([record]);
  expect(decodeModel(MDL)).toEqual(record);
});

test("--format xyz prints a voxel a line", async () => {
  expect((await runTool("model-decode", ["--format", "xyz"], { stdin: MDL })).stdout).toBe(
    "1 0 0\n1 0 1\n1 1 1\n",
  );
});

test("a model survives decode then encode", async () => {
  const file = "fixtures/model-decode/tower.mdl";
  expect((await runShell(`model-decode ${file} | model-encode`)).bytes).toEqual(readFileSync(file));
});
