import { readFileSync, writeFileSync } from "node:fs";
import { type Box, contains, type Position, UNITS_PER_DEGREE } from "../../../packages/roads/src/geometry.ts";
import { OffRoadError, openRoads } from "../../../packages/roads/src/index.ts";
import { Block } from "../../../packages/roads/src/pbf/block.ts";
import { openPbf, readBlob, withFile } from "../../../packages/roads/src/pbf/file.ts";
import { Random } from "../../../packages/runtime/src/index.ts";

/** A list's last two columns are its latitude and longitude. */
export function readPositions(path: string): Position[] {
  const [, ...rows] = readFileSync(path, "utf8").trim().split("\n");
  return rows.map((row) => {
    const [lat, lon] = row.split(",").slice(-2).map(Number);
    return { lat, lon };
  });
}

export function writePositions(path: string, positions: Position[]): string {
  const rows = positions.map(({ lat, lon }, i) => `p${i},${lat.toFixed(7)},${lon.toFixed(7)}\n`);
  writeFileSync(path, `name,lat,lon\n${rows.join("")}`);
  return path;
}

export function blocksOf(map: string): Block[] {
  return withFile(map, (file) => openPbf(map).blobs.map((blob) => new Block(readBlob(file, blob))));
}

/** The named shops and amenities of an extract that a car can reach, in a seeded order. */
export async function shopsOf(
  map: string,
  within: Box | undefined = openPbf(map).bounds,
): Promise<Position[]> {
  const shops: Position[] = [];
  for (const block of blocksOf(map)) {
    block.forEachNode((_, lat, lon) => {
      const shop = { lat: lat / UNITS_PER_DEGREE, lon: lon / UNITS_PER_DEGREE };
      const isShop = block.tag("name") && (block.tag("shop") ?? block.tag("amenity"));
      if (isShop && (!within || contains(within, shop.lat, shop.lon))) shops.push(shop);
    });
  }
  new Random(1).shuffle(shops);
  try {
    await openRoads(map, shops, { threads: 1 });
    return shops;
  } catch (error) {
    if (!(error instanceof OffRoadError)) throw error;
    return shops.filter((_, i) => error.faults.every(({ index }) => index !== i));
  }
}
