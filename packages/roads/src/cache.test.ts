import { mkdtempSync, readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Cache } from "./cache.ts";
import { openRoads } from "./index.ts";
import { at, scratch, sketch } from "./testing/maps.ts";

const DRAWING = "A-1-2-B\n|     |\nD-----C";
const newFolder = () => join(mkdtempSync(join(scratch, "cache-")), "roads");
const filesIn = (folder) => readdirSync(folder).map((name) => join(folder, name));

async function run(path, positions, options) {
  let hasRead = false;
  const onProgress = (_, label) => {
    hasRead ||= label === "reading the map";
  };
  const roads = await openRoads(path, positions, { ...options, onProgress });
  return { table: await roads.table(), legs: await roads.legs([[1, 0]]), hasRead };
}

test("a second run reads no map and gives the same, from files that only their owner can open", async () => {
  const { path } = sketch(DRAWING, { AB: { oneway: "yes" }, BCDA: {} });
  const positions = Array.from({ length: 130 }, (_, i) => at(4 * i, 10));
  const cacheFolder = newFolder();
  const first = await run(path, positions, { cacheFolder });
  expect(first.hasRead).toBe(true);
  expect(await run(path, positions, { cacheFolder })).toEqual({ ...first, hasRead: false });
  const modes = [cacheFolder, ...filesIn(cacheFolder)].map((file) => statSync(file).mode & 0o777);
  expect(modes).toEqual([0o700, 0o600, 0o600]);
});

test("other options, or other content under the same name, miss", async () => {
  const map = sketch(DRAWING, { ABCDA: {} });
  const cacheFolder = newFolder();
  for (const options of [{}, { profile: "foot" }, { speedFactor: 0.8 }, { avoid: ["toll"] }]) {
    expect(await run(map.path, map.places("12"), { ...options, cacheFolder })).toMatchObject({
      hasRead: true,
    });
  }
  writeFileSync(map.path, readFileSync(sketch(DRAWING, { ABCDA: { oneway: "yes" } }).path));
  expect((await run(map.path, map.places("12"), { cacheFolder })).legs[0].metres).toBeCloseTo(1400, 0);
});

test("a damaged entry is made again, and a folder that cannot be made is done without", async () => {
  const map = sketch(DRAWING, { ABCDA: {} });
  const cacheFolder = newFolder();
  const first = await run(map.path, map.places("12"), { cacheFolder });
  const [entry] = filesIn(cacheFolder);
  const bytes = readFileSync(entry);
  for (const damaged of [bytes.with(200, bytes[200] ^ 1), bytes.subarray(0, 2)]) {
    writeFileSync(entry, damaged);
    expect(await run(map.path, map.places("12"), { cacheFolder })).toEqual(first);
  }
  expect(await run(map.path, map.places("12"), { cacheFolder: join(map.path, "roads") })).toEqual(first);
});

test("a full cache drops what was used longest ago, and leaves other people's files", async () => {
  const folder = newFolder();
  const cache = new Cache(folder, 2500);
  for (const key of ["a", "b"]) await cache.write(key, new Uint8Array(1000));
  writeFileSync(join(folder, "notes.txt"), new Uint8Array(5000));
  for (const file of filesIn(folder)) utimesSync(file, 1, 1);
  await cache.read("a");
  await cache.write("c", new Uint8Array(1000));
  await cache.write("too large", new Uint8Array(3000));
  const kept = await Promise.all(["a", "b", "c", "too large"].map((key) => cache.read(key)));
  expect(kept.map(Boolean)).toEqual([true, false, true, false]);
  expect(readdirSync(folder)).toContain("notes.txt");
});
