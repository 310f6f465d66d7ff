import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { runTool, workFolder } from "../../../test/support/run.ts";

const fixture = (name: string) =>
  fileURLToPath(new URL(`../../../fixtures/road-matrix/${name}`, import.meta.url));
const SHOPS = fixture("shops.csv");
const MAP = ["--map", fixture("town.osm.pbf"), "--no-cache"];

test("a record, a saved table and the map itself give tsp-ga the same tour", async () => {
  const cwd = workFolder({});
  const record = await runTool("road-matrix", [SHOPS, ...MAP]);
  await runTool("road-matrix", [SHOPS, ...MAP, "-o", "times.csv"], { cwd });
  const [{ length, metres, credit }] = (await runTool("tsp-ga", [SHOPS, ...MAP])).records();
  const piped = await runTool("tsp-ga", [], { stdin: record.stdout + record.stdout });
  const saved = await runTool("tsp-ga", [SHOPS, "--matrix", "times.csv"], { cwd });
  expect([...piped.records(), ...saved.records()]).toMatchObject(
    Array(3).fill({ name: SHOPS, unit: "s", length, metres, credit }),
  );
  expect(credit).toContain("© OpenStreetMap contributors");
});

test("the command prints the record that the library returns", async () => {
  const [printed] = (await runTool("road-matrix", MAP, { stdin: readFileSync(SHOPS, "utf8") })).records();
  const { roadMatrix } = await import("@karakuri/road-matrix");
  expect(
    await roadMatrix(
      printed.places.map(({ name, lat, lon }) => ({ name, lat, lng: lon })),
      MAP[1],
    ),
  ).toEqual(printed);
});

test("--profile and --speed-factor change the times", async () => {
  const timeBy = async (...args: string[]) =>
    (await runTool("road-matrix", [SHOPS, ...MAP, ...args])).records()[0].seconds[0][1];
  const car = await timeBy();
  expect(await timeBy("--profile", "foot")).toBeGreaterThan(4 * car);
  expect(await timeBy("--speed-factor", "0.5")).toBeGreaterThan(1.8 * car);
});

const depotAnd = (rows: string) => `${readFileSync(SHOPS, "utf8").split("\n", 3).join("\n")}\n${rows}`;

test.each([
  [
    MAP,
    depotAnd("Mill,-12.5,46.5\nQuay,48,2"),
    /longitude swapped: "Mill".*; outside the map: "Quay" \(1103.4 km\)/,
  ],
  [
    [...MAP, "--avoid", "toll,ferry"],
    readFileSync(SHOPS, "utf8"),
    /unreachable .* by car with --avoid toll,ferry: "Island Stores"$/m,
  ],
  [[...MAP, "--max-snap", "0.5"], depotAnd(""), /of --max-snap: "Depot" \(\d+ m\)/],
  [MAP, "x,y\n530000,180000\n", /no longitude and latitude; save it in WGS 84/],
  [[], depotAnd(""), /needs --map/],
])("refusal %# names its cause", async (args, stdin, message) => {
  expect(await runTool("road-matrix", args, { stdin })).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringMatching(message),
  });
});
