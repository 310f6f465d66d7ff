import type { CommandRecord } from "@karakuri/core/records/command";
import { type Box, countFull, emptyGrid, fillBox } from "@karakuri/voxel";
import fc from "fast-check";
import { expect, test } from "vitest";
import {
  commandFromRecord,
  describeFault,
  encodeNbt,
  HALT,
  parseTrace,
  ReplayRecorder,
  simulate,
} from "../index.ts";
import { ReplayPlayer } from "../replay/player.ts";
import { groundedVoxels, region } from "../testing/plain-simulator.ts";
import { randomTries } from "../testing/random-runs.ts";
import { anyDraw, gridOf } from "../testing/support.ts";
import { totalEnergy } from "./energy.ts";

interface Setting {
  source?: string[];
  target?: string[];
  lightning?: boolean;
}

/** Commands are parted by `;` or `|`, which only help the reader to see steps and bots. */
function run(text: string, { source = [], target = [], lightning }: Setting = {}) {
  const nbt = encodeNbt(parseTrace(text.replace(/[;|]/g, "\n")));
  return simulate({ nbt, source: gridOf(5, source), target: gridOf(5, target) }, { lightning });
}

const SPLIT = "Fission 0 0 1 0";
const JOIN = "FusionP 0 0 1 | FusionS 0 0 -1; Halt";
const BRIDGE = ["1,0,1", "1,1,1", "2,1,1", "3,1,1", "3,0,1"];

// A step costs 375 in Low and 3750 in High, and 20 a bot.
test.each<[string, Setting, number]>([
  ["Halt", {}, 395],
  ["SMove 0 4 0; LMove 0 -1 0 0 -3 0; Halt", {}, 3 * 395 + 8 + 12],
  ["LMove 3 0 0 -3 0 0; Halt", {}, 2 * 395 + 16],
  ["Fill 1 0 0; Fill 1 0 0; Void 1 0 0; Void 1 0 0; Halt", {}, 5 * 395 + 12 + 6 - 12 + 3],
  ["Flip; Flip; Halt", {}, 2 * 395 + 3770],
  [`${SPLIT}; Flip | Flip; ${JOIN}`, {}, 2 * 395 + 2 * 415],
  [
    `${SPLIT}; GFill 1 0 0 0 0 1 | GFill 1 0 0 0 0 -1; ${JOIN}`,
    { target: ["1,0,0", "1,0,1"] },
    790 + 830 + 24,
  ],
  ["Void 1 0 1; Halt", { source: BRIDGE, target: BRIDGE.slice(1) }, 2 * 395 - 12],
  [`Fission 0 0 1 18; ${JOIN}`, { lightning: true }, 2 * 395 + 415],
])("%s is valid", (text, setting, energy) => {
  expect(run(text, setting)).toMatchObject({ valid: true, energy });
});

test.each<[string, Setting, string]>([
  ["Wait", {}, "step 2, bot 1: short:"],
  ["Halt; Flip", {}, "step 1: trailing:"],
  ["Void 1 0 0; Halt", { lightning: true }, "step 1, bot 1, Void 1 0 0: decode:"],
  ["SMove 0 5 0", {}, "step 1, bot 1, SMove 0 5 0: bounds: (0,5,0)"],
  ["LMove 3 0 0 2 0 0", {}, "step 1, bot 1, LMove 3 0 0 2 0 0: bounds: (5,0,0)"],
  ["GFill 1 0 0 4 0 0", {}, "step 1, bot 1, GFill 1 0 0 4 0 0: bounds: (5,0,0)"],
  ["SMove 4 0 0", { source: ["2,0,0"] }, "step 1, bot 1, SMove 4 0 0: blocked: (2,0,0)"],
  ["Halt", { source: ["0,0,0"] }, "the source model: blocked:"],
  [`${SPLIT}; Wait | Fill 0 0 -1`, {}, "step 2, bot 2, Fill 0 0 -1: interference: bot 1 uses (0,0,0)"],
  [`${SPLIT}; Fission 0 0 1 0 | SMove 0 1 0`, {}, "step 2, bot 1, Fission 0 0 1 0: interference:"],
  ["Fission 0 1 0 39", {}, "step 1, bot 1, Fission 0 1 0 39: seeds:"],
  ["Fission 0 1 0 19", { lightning: true }, "step 1, bot 1, Fission 0 1 0 19: seeds:"],
  [`${SPLIT}; Wait | FusionS 0 0 -1`, {}, "step 2, bot 2, FusionS 0 0 -1: fusion:"],
  [`${SPLIT}; GFill 1 0 0 0 0 1 | GVoid 1 0 0 0 0 -1`, {}, "step 2, bot 1, GFill 1 0 0 0 0 1: group:"],
  ["SMove 0 1 0; Halt", {}, "step 2, bot 1, Halt: halt: the bot is at (0,1,0)"],
  [`${SPLIT}; Halt | Wait`, {}, "step 2, bot 1, Halt: halt: there are 2 bots"],
  ["Flip; Halt", {}, "step 2, bot 1, Halt: halt: the harmonics are High"],
  [`${SPLIT}; Fill 1 0 0 | Fill 0 1 1`, {}, "step 2, bot 2, Fill 0 1 1: ungrounded: (0,1,2)"],
  ["Void 1 0 1", { source: BRIDGE.slice(0, 4) }, "step 1, bot 1, Void 1 0 1: ungrounded: (1,1,1)"],
  ["Flip; Fill 0 1 0; Flip", {}, "step 3, bot 1, Flip: ungrounded: (0,1,0)"],
  ["Flip", { source: ["2,2,2"] }, "the source model: ungrounded: (2,2,2)"],
  ["Fill 1 0 0; Halt", { target: ["2,0,0"] }, "step 2: mismatch: (1,0,0) ends Full"],
  ["Halt", { target: ["2,0,0"] }, "step 1: mismatch: (2,0,0) ends Void"],
])("%s is invalid", (text, setting, opening) => {
  const { valid, fault } = run(text, setting);
  expect([valid, fault && describeFault(fault).slice(0, opening.length)]).toEqual([false, opening]);
});

test("bytes that do not decode are a fault of their step and bot", () => {
  const { steps, fault } = simulate({ nbt: Uint8Array.of(0xfe, 0x14, 0x30), target: emptyGrid(3) });
  expect({ steps, ...fault }).toMatchObject({ steps: 1, rule: "decode", step: 2, bot: 1, offset: 1 });
});

test("models must agree on the resolution", () => {
  expect(() => simulate({ nbt: encodeNbt([HALT]), source: emptyGrid(3), target: emptyGrid(4) })).toThrow(
    "expected the same",
  );
});

test("energy past 2^53 keeps its digits", () => {
  const { exactEnergy } = totalEnergy({ resolution: 250, steps: 20_000_001, highSteps: 20_000_000 }, 1);
  expect(exactEnergy).toBe("9375000046875001");
});

test("random steps end as in a plain simulator, and their replay shows the same state", () => {
  const seen = new Set<string>();
  const property = fc.property(anyDraw, (draw) => {
    const voxels = groundedVoxels(new Set(region([1, 0, 0], [3, 3, 3]).filter(() => draw(5) < 2)));
    for (const { commands, step, state, steps, ending } of randomTries(4, voxels, 400, draw)) {
      const nbt = encodeNbt(commands.map((command) => commandFromRecord(command as CommandRecord)));
      const recorder = new ReplayRecorder();
      const grid = gridOf(4, voxels);
      const outcome = simulate({ nbt, source: grid }, { onStep: recorder.onStep });
      const rule = outcome.fault?.rule;
      const found = rule === "short" ? "kept" : rule === "ungrounded" ? rule : "refused";
      expect([found, outcome.steps, outcome.energy]).toEqual([ending, steps, state.energy]);
      for (const { op } of ending === "kept" ? step : []) seen.add(op);
      seen.add(String(rule));
      if (draw(20) > 0) continue;
      const player = new ReplayPlayer(new Int8Array(recorder.events.copy()));
      let voxelEnergy = 0;
      const change = (box: Box, full: boolean) => {
        const before = countFull(grid);
        fillBox(grid, box, full ? 1 : 0);
        const gain = countFull(grid) - before;
        voxelEnergy += 12 * gain + (region(box.min, box.max).length - Math.abs(gain)) * (full ? 6 : 3);
      };
      while (player.advance(change));
      const totals = { resolution: 4, steps, highSteps: player.highSteps };
      expect(totalEnergy(totals, player.botEnergy + voxelEnergy).energy).toBe(state.energy);
      expect([player.step, player.high, grid]).toEqual([steps, state.high, gridOf(4, state.full)]);
      expect(player.bots).toEqual(new Map(state.bots.map(({ id, at }) => [id, at])));
    }
  });
  fc.assert(property, { seed: 1, numRuns: 12 });
  const wanted = "GFill GVoid FusionP Flip LMove bounds blocked interference seeds fusion group ungrounded";
  expect([...seen]).toEqual(expect.arrayContaining(wanted.split(" ")));
});
