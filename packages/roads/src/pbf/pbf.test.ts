import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { InputError } from "@karakuri/core";
import { Random } from "@karakuri/runtime";
import { describe, expect, test } from "vitest";
import { openRoads } from "../index.ts";
import { save, scratch, sketch } from "../testing/maps.ts";
import { dataBlob, framed, headerBlob, writePbf } from "../testing/write-pbf.ts";

const map = sketch(
  "A-1-B---C\n|   |   |\nD---E-2-F",
  { AB: { name: "Mühlweg" }, BC: { oneway: "yes" }, CFE: { maxspeed: "30 mph" }, BE: {}, ADE: {} },
  {
    nodes: { D: { barrier: "gate" } },
    relations: [{ from: ["AB"], via: ["B"], to: ["BE"], tags: { restriction: "no_right_turn" } }],
  },
);
const { nodes, ways, relations } = map.data;
const tableOf = async (path) => (await openRoads(path, map.places("12"), { threads: 1 })).table();
const joined = (...parts) => Buffer.concat([headerBlob(), ...parts.map((part) => dataBlob(part))]);

describe("every lawful way to write a map gives the same table", () => {
  test.each([
    ["raw blobs", writePbf(map.data, undefined, { isRaw: true })],
    ["plain nodes", writePbf(map.data, undefined, { hasPlainNodes: true })],
    ["another granularity and offset", writePbf(map.data, undefined, { granularity: 1, offset: -123_456 })],
    ["one block", joined(map.data)],
    ["relations first and nodes last", joined({ relations }, { ways: ways.toReversed() }, { nodes })],
    ["two extracts end to end", Buffer.concat([writePbf(map.data), writePbf(map.data)])],
    ["bounds that the data overruns", writePbf(map.data, { south: 1, west: 1, north: 2, east: 2 })],
    [
      "negative ids, as editors save them",
      joined({
        nodes: nodes.map((node) => ({ ...node, id: -node.id })),
        ways: ways.map((way) => ({ ...way, id: -way.id, nodes: way.nodes.map((id) => -id) })),
        relations: relations.map((relation) => ({
          ...relation,
          members: relation.members.map((member) => ({ ...member, id: -member.id })),
        })),
      }),
    ],
  ])("%s", async (_, bytes) => {
    expect(await tableOf(save(bytes))).toEqual(await tableOf(map.path));
  });
});

test("a way is split where its nodes are missing, not joined across the gap", async () => {
  const clipped = sketch("A1B C2D\n\nE     F", { ABXCD: {}, AEFD: {} });
  const { metres } = await (await openRoads(clipped.path, clipped.places("12"))).table();
  expect(metres[1]).toBeCloseTo(1200, 0);
});

describe("a file that is not an extract is named, with what to do", () => {
  const whole = readFileSync(map.path);
  test.each([
    ["", /is empty/],
    ["<!DOCTYPE html>\n<html><title>404 Not Found</title>", /is a web page/],
    ["\uFEFF\r\n\r\n          <html>", /is a web page/],
    ['<?xml version="1.0"?>\n<osm version="0.6">', /is OpenStreetMap XML/],
    [gzipSync("<osm>"), /compressed archive/],
    ["PK\x03\x04", /zip archive/],
    ["name,lat,lon\nA,1,2", /is not an OpenStreetMap extract/],
    [whole.subarray(0, whole.length - 9), /is cut short/],
    [Buffer.concat([whole, Buffer.alloc(500)]), /is damaged/],
    [headerBlob(), /has no streets/],
    [headerBlob(undefined, ["HistoricalInformation"]), /history/],
    [headerBlob(undefined, ["Teleports"]), /"Teleports"/],
    [Buffer.concat([headerBlob(), framed("OSMData", Buffer.alloc(9), 7)]), /Zstandard/],
    [Buffer.concat([headerBlob(), framed("OSMData", Buffer.alloc(33 << 20))]), /is damaged/],
  ])("case %#", async (content, message) => {
    const path = save(content);
    await expect(tableOf(path)).rejects.toMatchObject({
      message: expect.stringMatching(message),
      place: { source: path },
    });
  });

  test("a missing file, and a folder", async () => {
    await expect(tableOf(join(scratch, "none.pbf"))).rejects.toThrow(
      new InputError("no such file or directory", { source: join(scratch, "none.pbf") }),
    );
    await expect(tableOf(scratch)).rejects.toThrow(/is not a file/);
  });
});

test("mangled files give a table or an InputError, and never a crash", async () => {
  const random = new Random(1);
  // Raw blobs let the damage past zlib's checksum, to the decoder.
  const samples = [{}, { isRaw: true }, { isRaw: true, hasPlainNodes: true }].map((dialect) =>
    writePbf(map.data, undefined, dialect),
  );
  const outcomes = { read: 0, refused: 0 };
  for (let trial = 0; trial < 1500; trial++) {
    let bytes = Buffer.from(samples[trial % samples.length]);
    for (let edits = 1 + random.below(3); edits > 0; edits--) {
      const start = random.below(bytes.length);
      const edit = random.below(10);
      if (edit === 0) bytes = bytes.subarray(0, start + 1);
      else if (edit === 1) bytes.fill(0xff, start, Math.min(bytes.length, start + random.below(10)));
      else if (edit < 6) bytes[start] ^= 1 << random.below(8);
      else bytes[start] = random.below(256);
    }
    try {
      const { seconds, metres } = await tableOf(save(bytes));
      expect([...seconds, ...metres].every((value) => value >= 0 && value < Infinity)).toBe(true);
      outcomes.read++;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      outcomes.refused++;
    }
  }
  expect(Math.min(outcomes.read, outcomes.refused)).toBeGreaterThan(100);
});
