// A peer for the benchmark: tsx with-valhalla.ts PACKAGE MAP PLACES.csv PROFILE
// PACKAGE is the folder of npm's @valhallajs/valhallajs. It prints { seconds, metres } as arrays of rows.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { withScratch } from "../support/measure.ts";
import { readPositions } from "./places.ts";

const COSTINGS: Record<string, string> = { car: "auto", bike: "bicycle", foot: "pedestrian" };

interface Cell {
  time: number | null;
  distance: number | null;
}

const [folder, map, list, profile] = process.argv.slice(2);
const valhalla = (...args: string[]): string =>
  execFileSync(process.execPath, [join(folder, "bin/valhalla-cli.js"), ...args], {
    encoding: "utf8",
    stdio: ["ignore", "pipe", "ignore"],
  });

await withScratch(async (scratch) => {
  const config = JSON.parse(valhalla("build_config", "--mjolnir-tile-dir", scratch));
  config.logging = { type: "" };
  config.mjolnir.admin = join(scratch, "admins.sqlite");
  // Its other algorithm is slower on all but the smallest tables.
  config.thor.source_to_target_algorithm = "timedistancematrix";
  const costing = COSTINGS[profile];
  Object.assign(config.service_limits[costing], { max_matrix_location_pairs: 1e7, max_matrix_distance: 1e6 });
  config.service_limits.max_reachability = 500;
  const configFile = join(scratch, "config.json");
  writeFileSync(configFile, JSON.stringify(config));
  valhalla("build_admins", "-c", configFile, map);
  valhalla("build_tiles", "-c", configFile, map);

  const places = readPositions(list).map((position) => ({
    ...position,
    minimum_reachability: 500,
    search_filter: { exclude_tunnel: true, exclude_ferry: true, max_road_class: "trunk" },
  }));
  const { Actor } = createRequire(import.meta.url)(resolve(folder));
  const answer = await new Actor(config).matrix({ sources: places, targets: places, costing });
  const rows: Cell[][] = answer.sources_to_targets;
  const seconds = rows.map((row) => row.map(({ time }) => time));
  const metres = rows.map((row) => row.map(({ distance }) => distance && 1000 * distance));
  console.log(JSON.stringify({ seconds, metres }));
});
