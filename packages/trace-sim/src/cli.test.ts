import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { traceToRecord } from "@karakuri/nanobot";
import { ReplayPlayer, unpackEvents } from "@karakuri/nanobot/replay";
import { decodeMdl, fillBox, modelFromRecord } from "@karakuri/voxel";
import { expect, test } from "vitest";
import { runTool } from "../../../test/support/run.ts";

const NBT = "fixtures/trace-sim/pyramid.nbt";
const MDL = "fixtures/trace-sim/pyramid.mdl";

test("trace records carry their models, and each gets its own verdict", async () => {
  const [nbt, model] = [readFileSync(NBT), decodeMdl(readFileSync(MDL))];
  const records = [traceToRecord({ nbt, source: model }), traceToRecord({ nbt, target: model })];
  const run = await runTool("trace-sim", [], {
    stdin: records.map((record) => JSON.stringify(record)).join("\n"),
  });
  expect(run.records()).toMatchObject([
    { valid: false },
    { valid: true, energy: 511_784, steps: 34, maxBots: 4 },
  ]);
  expect(run.status).toBe(1);
});

test("an undecodable command is a fault, with status 1", async () => {
  const run = await runTool("trace-sim", ["--target", MDL], { stdin: Uint8Array.of(0xfe, 0x6b, 0xff) });
  expect(run.records()).toMatchObject([
    { valid: false, steps: 1, fault: { rule: "decode", step: 2, bot: 1 } },
  ]);
  expect([run.status, run.stderr]).toEqual([1, expect.stringContaining("step 2, bot 1: decode: found 6b")]);
});

test("--lightning has no GFill", async () => {
  const run = await runTool("trace-sim", [NBT, "--target", MDL, "--lightning"]);
  expect(run.records()).toMatchObject([
    { fault: { rule: "decode", step: 7, command: "GFill 0 -1 0 14 0 14" } },
  ]);
});

test("a trace with no model is bad usage", async () => {
  const { status, stderr } = await runTool("trace-sim", [NBT]);
  expect([status, stderr]).toEqual([2, expect.stringContaining("give --target MODEL or --source MODEL")]);
});

test("a replay plays from the source to the target", async () => {
  const [replay] = (await runTool("trace-sim", [NBT, "--target", MDL, "--format", "replay"])).records();
  const grid = modelFromRecord(replay.source);
  const player = new ReplayPlayer(await unpackEvents(replay.events));
  while (player.advance((box, full) => fillBox(grid, box, full ? 1 : 0)));
  expect([player.step, player.bots.size]).toEqual([34, 0]);
  expect(grid.cells).toEqual(decodeMdl(readFileSync(MDL)).cells);
});

test.each([
  ["is a .mdl model", readFileSync(MDL)],
  ["is compressed with gzip", gzipSync(readFileSync(NBT))],
])("a file that %s gets no verdict", async (message, stdin) => {
  const { status, stdout, stderr } = await runTool("trace-sim", ["--target", MDL], { stdin });
  expect([status, stdout, stderr]).toEqual([2, "", expect.stringContaining(message)]);
});
