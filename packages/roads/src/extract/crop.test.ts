import { expect, test } from "vitest";
import { boxAround, openRoads } from "../index.ts";
import { at, save } from "../testing/maps.ts";
import { dataBlob, writePbf } from "../testing/write-pbf.ts";

/** Two streets 1 km apart, joined only by a road that goes `km` to the north, in a file large enough to crop. */
function hairpin(km, highway) {
  const points = [
    [0, 0],
    [0, 300],
    [0, 1000 * km],
    [500, 1000 * km],
    [1000, 1000 * km],
    [1000, 300],
    [1000, 0],
  ];
  const nodes = [...points, [300_000, 0], [300_000, 500]].map(([x, y], id) => ({ id, ...at(x, y) }));
  const ways = [
    [0, 1],
    [5, 6],
    [7, 8],
    [1, 2],
    [2, 3, 4],
    [4, 5],
  ].map((ids, id) => ({
    id,
    nodes: ids,
    tags: { highway: id < 3 ? "residential" : highway },
  }));
  const padding = dataBlob(
    { ways: [{ id: 9, nodes: [], tags: { note: "x".repeat(17 << 20) } }] },
    { isRaw: true },
  );
  const bounds = boxAround(nodes.map(({ lat, lon }) => [lon, lat]));
  return save(Buffer.concat([writePbf({ nodes, ways, relations: [] }, bounds), padding]));
}

async function route(path, threads) {
  let readings = 0;
  const onProgress = (fraction, label) => {
    if (fraction === 1 && label === "reading the map") readings++;
  };
  const roads = await openRoads(path, [at(0, 0), at(1000, 0)], { onProgress, threads });
  const distant = roads.streets({ south: -1, west: 22, north: 1, east: 23 }).minor;
  return { km: Math.round((await roads.table()).metres[1] / 1000), readings, distant };
}

test("a large file is cropped, on threads, and keeps main roads well beyond the places", async () => {
  expect(await route(hairpin(20, "tertiary"), 2)).toEqual({ km: 41, readings: 1, distant: [] });
});

test("the crop is widened before a place is called unreachable", async () => {
  expect(await route(hairpin(20, "unclassified"), 1)).toEqual({ km: 41, readings: 2, distant: [] });
});

test("a place with swapped coordinates is named", async () => {
  const opening = openRoads(hairpin(1, "tertiary"), [at(0, 0), { lat: 20.001, lon: 0.001 }], { threads: 1 });
  await expect(opening).rejects.toMatchObject({
    faults: [{ index: 1, reason: "outside", fitsSwapped: true }],
  });
});
