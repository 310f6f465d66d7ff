import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { metresBetween } from "../../../packages/roads/src/geometry.ts";
import type { Bench, Benchmark } from "../support/benchmark.ts";
import { type Measurement, measure, peerCommand, withScratch } from "../support/measure.ts";
import { readPositions, shopsOf, writePositions } from "./places.ts";
import { writeRegion } from "./region.ts";

/** Pairs that are closer than this say more about snapping than about routing. */
const MIN_METRES = 200;

interface Table {
  seconds: number[][];
  metres: number[][];
}

async function succeed(command: string[], env?: NodeJS.ProcessEnv): Promise<Measurement> {
  const run = await measure(command, { env });
  if (run.status !== 0) throw new Error(`${command.join(" ")} failed: ${run.stderr}`);
  return run;
}

async function jsonOf<Value>(...command: string[]): Promise<Value> {
  return JSON.parse((await succeed(command)).stdout);
}

function readRows(path: string): number[][] {
  const [, ...lines] = readFileSync(path, "utf8").trimEnd().split("\n");
  return lines.map((line) => line.split("\t").slice(1).map(Number));
}

function percent(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}

/** The median and the 90th percentile of |ours / reference - 1|. */
function errors(ours: Table, reference: Table, figure: keyof Table): number[] {
  const all = reference[figure]
    .flatMap((row, i) =>
      row.flatMap((value, j) =>
        reference.metres[i][j] < MIN_METRES ? [] : Math.abs(ours[figure][i][j] / value - 1),
      ),
    )
    .sort((a, b) => a - b);
  return [0.5, 0.9].map((share) => all[Math.floor(share * all.length)]);
}

/** How much longer, by the reference's times, our tour and the straight-line tour are than the best on them. */
async function tourExcesses(
  map: string,
  list: string,
  profile: string,
  { seconds }: Table,
  scratch: string,
): Promise<number[]> {
  const plain = writePositions(join(scratch, "plain.csv"), readPositions(list));
  const matrix = join(scratch, "reference.tsv");
  writeFileSync(matrix, seconds.map((row) => row.join("\t")).join("\n"));
  const lengthOf = async (...args: string[]): Promise<number> => {
    const { stops } = await jsonOf<{ stops: { id: number }[] }>("tsp-ga", plain, "--effort", "1000", ...args);
    const order = stops.map(({ id }) => id - 1);
    return order.reduce((sum, from, i) => sum + seconds[from][order[(i + 1) % order.length]], 0);
  };
  const best = await lengthOf("--matrix", matrix);
  const lengths = [await lengthOf("--map", map, "--profile", profile, "--no-cache"), await lengthOf()];
  return lengths.map((length) => length / best - 1);
}

async function agreement(bench: Bench, scratch: string): Promise<void> {
  const row = bench.table(
    "extract",
    "profile",
    "distance error",
    "time error",
    "our tour",
    "straight-line tour",
    "targets",
  );
  for (const file of readdirSync(bench.data).sort()) {
    const [, name, profile] = /^(.*)\.(\w+)\.durations\.tsv$/.exec(file) ?? [];
    if (!name) continue;
    const [map, list, durations, distances] = [
      "osm.pbf",
      "places.csv",
      `${profile}.durations.tsv`,
      `${profile}.distances.tsv`,
    ].map((ending) => join(bench.data, `${name}.${ending}`));
    const reference = { seconds: readRows(durations), metres: readRows(distances) };
    const ours = await jsonOf<Table>("road-matrix", list, "--map", map, "--profile", profile, "--no-cache");
    const [distance, time] = [errors(ours, reference, "metres"), errors(ours, reference, "seconds")];
    const tours = await tourExcesses(map, list, profile, reference, scratch);
    const cells = [distance, time].map((pair) => pair.map(percent).join(" / "));
    row(
      name,
      profile,
      ...cells,
      ...tours.map((excess) => `+${percent(excess)}`),
      bench.target(distance[0] <= 0.01 && tours[0] <= 0.02),
    );
  }
}

/** No route is shorter than the straight line, less the way from each place to its street. */
function isPlausible({ metres }: Table, list: string): boolean {
  const places = readPositions(list);
  return places.every((a, i) =>
    places.every((b, j) => metres[i][j] >= metresBetween(a.lat, a.lon, b.lat, b.lon) - 2000),
  );
}

async function speed(bench: Bench, scratch: string): Promise<void> {
  const map = join(bench.data, "malta.osm.pbf");
  const shops = await shopsOf(map);
  const [few, many] = [60, 1000].map((count) =>
    writePositions(join(scratch, `${count}.csv`), shops.slice(0, count)),
  );
  const row = bench.table("job", "CPU s", "wall s", "peak MB", "target");
  const show = (job: string, run: Measurement, target = ""): void =>
    row(job, run.cpuSeconds.toFixed(2), run.wallSeconds.toFixed(2), run.peakMegabytes.toFixed(0), target);
  const matrix = (list: string, extract: string, cache: string): Promise<Measurement> =>
    succeed(["road-matrix", list, "--map", extract], { XDG_CACHE_HOME: join(scratch, cache) });

  const small = await matrix(few, map, "small");
  show("Malta, 60 places, cold", small, bench.target(small.cpuSeconds <= 3));
  const cold = await matrix(many, map, "large");
  const table: Table = JSON.parse(cold.stdout);
  bench.check(isPlausible(table, many), "a route is shorter than the straight line");
  const corner = table.seconds.slice(0, 60).map((seconds) => seconds.slice(0, 60));
  bench.check(
    String(corner) === String(JSON.parse(small.stdout).seconds),
    "Dijkstra and the hierarchy differ",
  );
  const peer = bench.peer ? await succeed(peerCommand(bench.peer, map, many, "car")) : undefined;
  show("Malta, 1,000 places, cold", cold, peer && bench.target(cold.cpuSeconds <= peer.cpuSeconds / 4));
  if (peer) show("The same, by the peer", peer);
  const cached = await matrix(many, map, "large");
  bench.check(cached.bytes.equals(cold.bytes), "the cached table differs");
  show("Malta, 1,000 places, cached", cached, bench.target(cached.cpuSeconds <= 1));

  if (!bench.selects("speed region")) return;
  const region = join(scratch, "region.osm.pbf");
  writeRegion(map, region);
  const large = await matrix(many, region, "region");
  const { metres }: Table = JSON.parse(large.stdout);
  const alone = table.metres.flat();
  const changed = metres.flat().filter((length, cell) => Math.abs(length - alone[cell]) > 1);
  // The links add a junction, and some street to the town around it.
  bench.check(changed.length <= alone.length / 1000, "the region's routes are not those of Malta alone");
  const megabytes = Math.round(statSync(region).size / 1e6);
  show(
    `100 Maltas (${megabytes} MB), 1,000 places, cold`,
    large,
    bench.target(large.wallSeconds <= 90 && large.peakMegabytes <= 2048),
  );
  show("The same, cached", await matrix(many, region, "region"));
}

export default {
  usage:
    "DIR holds NAME.osm.pbf, NAME.places.csv (name,lat,lon) and reference tables NAME.PROFILE.durations.tsv and " +
    "NAME.PROFILE.distances.tsv, with a row and a column of names; one NAME is malta. The peer is given a map, a list " +
    "and a profile, as with-valhalla.ts is. Sections: agreement, speed malta, speed region.",
  run: (bench: Bench): Promise<void> =>
    withScratch(async (scratch) => {
      if (bench.selects("agreement")) await agreement(bench, scratch);
      if (bench.selects("speed malta") || bench.selects("speed region")) await speed(bench, scratch);
    }),
} satisfies Benchmark;
