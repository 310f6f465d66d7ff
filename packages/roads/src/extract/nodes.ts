// The first pass: the nodes within the crop.
import { GrowingList, sharedArray } from "@karakuri/runtime";
import { type Box, contains, type Points, UNITS_PER_DEGREE } from "../geometry.ts";
import type { Travel } from "../options.ts";
import type { Block } from "../pbf/block.ts";
import { damaged } from "../pbf/file.ts";
import { CONTROLS } from "../profile/profiles.ts";
import { nodeControl, RULE_KEYS } from "../profile/rules.ts";

export interface Nodes extends Points {
  id: Float64Array;
  /** An index into `CONTROLS`. */
  control: Uint8Array;
}

export interface BlockNodes {
  nodes: Nodes;
  /** Of all the block's nodes, kept or not. */
  bounds: Box | undefined;
  hasWaysOrRelations: boolean;
}

export function readNodes(block: Block, travel: Travel, within: Box | undefined): BlockNodes {
  const ids = new GrowingList(Float64Array);
  const lats = new GrowingList(Int32Array);
  const lons = new GrowingList(Int32Array);
  const controls = new GrowingList(Uint8Array);
  const controlOf = block.interpreter(RULE_KEYS, (tags) => CONTROLS.indexOf(nodeControl(tags, travel)));
  const bounds = { south: Infinity, west: Infinity, north: -Infinity, east: -Infinity };
  block.forEachNode((id, latUnits, lonUnits) => {
    const lat = latUnits / UNITS_PER_DEGREE;
    const lon = lonUnits / UNITS_PER_DEGREE;
    if (!(Math.abs(lat) <= 90 && Math.abs(lon) <= 180)) throw damaged();
    if (lat < bounds.south) bounds.south = lat;
    if (lat > bounds.north) bounds.north = lat;
    if (lon < bounds.west) bounds.west = lon;
    if (lon > bounds.east) bounds.east = lon;
    if (within && !contains(within, lat, lon)) return;
    ids.push(id);
    lats.push(latUnits);
    lons.push(lonUnits);
    controls.push(block.hasTags && (block.tag("barrier") ?? block.tag("highway")) ? controlOf() : 0);
  });
  return {
    nodes: { id: ids.copy(), lat: lats.copy(), lon: lons.copy(), control: controls.copy() },
    bounds: bounds.south <= bounds.north ? bounds : undefined,
    hasWaysOrRelations: block.hasWaysOrRelations,
  };
}

/** One table in order of id, which workers share. */
export function joinNodes(parts: Nodes[]): Nodes {
  const count = parts.reduce((sum, { id }) => sum + id.length, 0);
  const nodes = {
    id: sharedArray(Float64Array, count),
    lat: sharedArray(Int32Array, count),
    lon: sharedArray(Int32Array, count),
    control: sharedArray(Uint8Array, count),
  };
  const columns = Object.keys(nodes) as (keyof Nodes)[];
  let offset = 0;
  for (const part of parts) {
    for (const column of columns) nodes[column].set(part[column], offset);
    offset += part.id.length;
  }
  if (isSorted(nodes.id)) return nodes;
  const ids = nodes.id.sort();
  for (const part of parts) {
    part.id.forEach((id, i) => {
      const place = indexOfId(ids, id);
      for (const column of columns) nodes[column][place] = part[column][i];
    });
  }
  return nodes;
}

function isSorted(ids: Float64Array): boolean {
  for (let i = 1; i < ids.length; i++) if (ids[i] <= ids[i - 1]) return false;
  return true;
}

/** The first index of an id among sorted ones, or -1. A `Map` would hold only 2^24 of them. */
export function indexOfId(ids: Float64Array | Int32Array, id: number): number {
  let low = 0;
  for (let high = ids.length; low < high; ) {
    const middle = (low + high) >>> 1;
    if (ids[middle] < id) low = middle + 1;
    else high = middle;
  }
  return low < ids.length && ids[low] === id ? low : -1;
}
