import { inputOf } from "@karakuri/cli";
import { InputError } from "@karakuri/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { refusalOf } from "../../../test/support/fuzz.ts";
import {
  decodeMdl,
  emptyGrid,
  encodeMdl,
  modelFromRecord,
  modelToRecord,
  readModel,
  readModels,
} from "./index.ts";
import { anyGrid, fullPoints } from "./testing/grids.ts";

const RECORD = '{"type":"model","resolution":3,"runs":[[1,0,1,1]]}\n';

test(".mdl has the lowest bit first, and ignores spare bits", () => {
  const grid = decodeMdl(Uint8Array.of(3, 0, 0x24, 0, 0xf8));
  expect(fullPoints(grid).join(" ")).toBe("1,0,1 1,1,1");
  expect([...encodeMdl(grid)]).toEqual([3, 0, 0x24, 0, 0]);
});

test("any grid survives .mdl and the record", () => {
  const property = fc.property(anyGrid, (grid) => {
    expect(decodeMdl(encodeMdl(grid))).toEqual(grid);
    const record = modelToRecord(grid);
    expect(record.count).toBe(fullPoints(grid).length);
    expect(modelFromRecord(record).cells).toEqual(grid.cells);
  });
  fc.assert(property, { seed: 1 });
});

test.each([
  [[0], "byte 0: the resolution is 0; expected 1 to 250"],
  [[251, 0], "byte 0: the resolution is 251; expected 1 to 250"],
  [[3, 0, 0], "byte 3: the file ends here; expected 5 bytes for a .mdl model of resolution 3"],
  [[1, 1, 1, 1], "byte 2: the file goes on; expected 2 bytes for a .mdl model of resolution 1"],
])("refuses the bytes %j", async (bytes, message) => {
  const error = await readModel(inputOf(Uint8Array.from(bytes))).catch((thrown) => thrown);
  expect(error.describe()).toBe(message);
});

test.each([123, 9, 10, 13, 32, 239])("a .mdl of resolution %i is not taken for text", async (resolution) => {
  const bytes = encodeMdl(emptyGrid(resolution));
  bytes.set(Buffer.from(resolution === 123 ? '"' : '{"'), 1);
  expect((await readModel(inputOf(bytes))).resolution).toBe(resolution);
});

test("records of just the size of a .mdl are still records", async () => {
  const spread = JSON.stringify(JSON.parse(RECORD), null, 2);
  const model = await readModel(inputOf(spread.padEnd(encodeMdl(emptyGrid(123)).length)));
  expect(fullPoints(model)).toEqual([[1, 0, 1]]);
});

test("a bad record names its line, and the rest go on", async () => {
  const seen = [];
  for await (const item of readModels(inputOf(RECORD.replace("1,1]", "1,3]") + RECORD, "in.jsonl"))) {
    seen.push(item instanceof InputError ? item.describe() : item.name);
  }
  expect(seen).toEqual([
    "line 1: model record: runs.0 is [1,0,1,3]; expected every voxel within 0 to 2",
    "in.jsonl",
  ]);
});

test("another kind of file is pointed to model-import", async () => {
  await expect(readModel(inputOf("solid part\n"))).rejects.toThrow("model-import reads other formats");
});

test("readModel refuses a second model", async () => {
  await expect(readModel(inputOf(RECORD + RECORD))).rejects.toThrow("second model");
});

test("any bytes give a model or an InputError", async () => {
  const prefixes = fc.constantFrom("", "\x02", RECORD.slice(0, 16), RECORD.slice(0, 40));
  const property = fc.asyncProperty(prefixes, fc.uint8Array(), async (prefix, bytes) => {
    const result = await readModel(inputOf(Buffer.concat([Buffer.from(prefix), bytes]))).catch(refusalOf);
    expect(typeof result === "string" || result.cells.length === result.resolution ** 3).toBe(true);
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});
