import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { runTool, workFolder } from "../../../test/support/run.ts";
import { mockOsrm, sendJson } from "../../places/src/testing/mock-osrm.ts";

const SHOPS = readFileSync(new URL("../../../fixtures/tsp-ga/shops.csv", import.meta.url), "utf8");

test("saved driving times give the same tour again, with no server", async () => {
  const cwd = workFolder({ "shops.csv": SHOPS });
  const { url, requests } = await mockOsrm();
  const fetched = await runTool("tsp-ga", ["shops.csv", "--osrm", url, "--save-matrix", "times.csv"], {
    cwd,
  });
  const reused = await runTool("tsp-ga", ["shops.csv", "--matrix", "times.csv"], { cwd });
  const alone = await runTool("tsp-ga", ["times.csv"], { cwd });
  expect(reused.stdout).toBe(fetched.stdout);
  expect(alone.records()).toMatchObject([{ unit: "s", length: fetched.records()[0].length }]);
  expect(requests).toHaveLength(1);
});

test("a tour saved with -o measures the same under --evaluate", async () => {
  const cwd = workFolder({ "shops.csv": SHOPS });
  const rules = [
    "--start",
    "kiln",
    "--end",
    "Depot",
    "--fixed",
    '"Ink, Brush & Co",7',
    "--distance",
    "hubeny",
  ];
  await runTool("tsp-ga", ["shops.csv", ...rules, "-o", "best.tour"], { cwd });
  const [tour] = (
    await runTool("tsp-ga", ["shops.csv", ...rules, "--evaluate", "best.tour"], { cwd })
  ).records();
  expect(readFileSync(join(cwd, "best.tour"), "utf8")).toContain(`Length = ${tour.length},`);
  expect(tour.stops.map(({ id }: { id: number }) => id).join(" ")).toMatch(/^10 .*(6 7|7 6) .*1$/);
});

test.each([
  [[], ",a,b,c\na,0,1,inf\nb,1,0,inf\nc,1,1,0", 1, 'unreachable: no route leads to "c"'],
  [["--format", "gpx"], "x,y\n1,2", 2, "has no latitudes and longitudes, which the gpx format needs"],
  [["--start", "a"], "a 1 1\na 2 2\nb 3 3", 2, "names 2 places; give an id instead: 1, 2"],
  [["--profile", "bike"], SHOPS, 2, "--profile needs --map"],
  [["--osrm", "localhost:5000"], SHOPS, 2, "expected an address such as http://localhost:5000"],
])("%j fails with one line", async (args, stdin, status, message) => {
  const run = await runTool("tsp-ga", args, { stdin });
  expect(run).toMatchObject({ status, stdout: "", stderr: expect.stringContaining(message) });
  expect(run.stderr).toMatch(/^tsp-ga: .*\n$/);
});

test("a password or key in the server's address stays out of messages", async () => {
  const { url } = await mockOsrm({
    intercept: (response, index) =>
      sendJson(response, 403, index === 0 ? "no /s3cret99/" : { code: "Denied", message: "bad s3cret99" }),
  });
  const cwd = workFolder({ "shops.csv": SHOPS });
  for (const [address, message] of [
    [url.replace("//", "//me:s3cret99@"), "with no user name"],
    [`${url}/s3cret99`, "answered HTTP 403"],
    [`${url}?key=s3cret99`, "Denied bad …"],
  ]) {
    const { stderr } = await runTool("tsp-ga", ["shops.csv", "--osrm", address], { cwd });
    expect(stderr).toContain(message);
    expect(stderr).not.toContain("s3cret99");
  }
});

test("with a map, every format follows the streets, for the metres that the table gives", async () => {
  const town = (name: string) =>
    fileURLToPath(new URL(`../../../fixtures/road-matrix/${name}`, import.meta.url));
  const write = (...args: string[]) =>
    runTool("tsp-ga", [town("shops.csv"), "--map", town("town.osm.pbf"), "--no-cache", ...args]);
  const metresAlong = (line: number[][]) =>
    line
      .slice(1)
      .reduce(
        (sum, [lon, lat], i) =>
          sum + 111_195 * Math.hypot(lat - line[i][1], (lon - line[i][0]) * Math.cos((lat * Math.PI) / 180)),
        0,
      );
  const [tour] = (await write()).records();
  for (const { line, metres } of tour.stops) expect(Math.abs(metresAlong(line) - metres)).toBeLessThan(2);
  expect(tour.stops.filter(({ ferry }) => ferry)).toHaveLength(2);
  expect(tour.streets.minor.length).toBeGreaterThan(0);

  const tracks = {
    geojson: (text: string) => JSON.parse(text).features[0].geometry.coordinates,
    gpx: (text: string) =>
      Array.from(text.matchAll(/<trkpt lat="(.*?)" lon="(.*?)"/g), ([, lat, lon]) => [+lon, +lat]),
    kml: (text: string) =>
      /<LineString>.*?<coordinates>(.*?)</
        .exec(text)[1]
        .split(" ")
        .map((pair) => pair.split(",").map(Number)),
  };
  for (const [format, trackIn] of Object.entries(tracks)) {
    const { stdout } = await write("--format", format);
    expect(metresAlong(trackIn(stdout)) / tour.metres).toBeCloseTo(1, 2);
    expect(stdout).toContain("© OpenStreetMap contributors (ODbL)");
  }
  const rows = (await write("--format", "csv")).stdout.trimEnd().split("\n");
  expect(rows[0]).toContain("total (min),total (km)");
  expect(rows.at(-1)).toContain(`,${(tour.length / 60).toFixed(1)},${(tour.metres / 1000).toFixed(2)},`);
});
