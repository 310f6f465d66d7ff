import { appendFileSync, writeFileSync } from "node:fs";
import { type Box, UNITS_PER_DEGREE } from "../../../packages/roads/src/geometry.ts";
import { openPbf } from "../../../packages/roads/src/pbf/file.ts";
import {
  dataBlob,
  headerBlob,
  type OsmData,
  type OsmTags,
  type OsmWay,
} from "../../../packages/roads/src/testing/write-pbf.ts";
import { blocksOf } from "./places.ts";

const SIDE = 10;
/** The copy in this row and column lies where the original does. */
const MIDDLE = 4;
const IDS_PER_COPY = 1e11;

function decode(map: string): OsmData[] {
  return blocksOf(map).map((block) => {
    const data: OsmData = { nodes: [], ways: [], relations: [] };
    const tags = (): OsmTags => block.tags() as OsmTags;
    block.forEachNode((id, lat, lon) =>
      data.nodes.push({ id, lat: lat / UNITS_PER_DEGREE, lon: lon / UNITS_PER_DEGREE, tags: tags() }),
    );
    block.forEachWay((id, nodes) => data.ways.push({ id, nodes: [...nodes.view()], tags: tags() }));
    block.forEachRelation((members) =>
      data.relations.push({ id: data.relations.length + 1, members: members(), tags: tags() }),
    );
    return data;
  });
}

/** Motorways, on which no place is put, from a main road of each copy to that of the next, north and east. */
function links(blocks: OsmData[]): OsmWay[] {
  const main = blocks.flatMap(({ ways }) => ways).filter(({ tags }) => tags.highway === "primary");
  const [hub] = main[main.length >> 1].nodes;
  const ways: OsmWay[] = [];
  for (let copy = 0; copy < SIDE * SIDE; copy++) {
    for (const next of [copy + SIDE, ...((copy + 1) % SIDE === 0 ? [] : [copy + 1])]) {
      if (next >= SIDE * SIDE) continue;
      const nodes = [copy, next].map((end) => hub + end * IDS_PER_COPY);
      ways.push({
        id: SIDE * SIDE * IDS_PER_COPY + ways.length,
        nodes,
        tags: { highway: "motorway", oneway: "no" },
      });
    }
  }
  return ways;
}

/** Writes an extract of a hundred linked copies of another, side by side, in the usual order of elements. */
export function writeRegion(map: string, path: string): void {
  const blocks = decode(map);
  const { south, west, north, east } = openPbf(map).bounds as Box;
  const northOf = (row: number): number => (row - MIDDLE) * (north - south);
  const eastOf = (column: number): number => (column - MIDDLE) * (east - west);
  const bounds = {
    south: south + northOf(0),
    west: west + eastOf(0),
    north: north + northOf(SIDE - 1),
    east: east + eastOf(SIDE - 1),
  };
  writeFileSync(path, headerBlob(bounds));

  function writeCopies(
    kind: keyof OsmData,
    shift: (data: OsmData, copy: number, ids: number) => Partial<OsmData>,
  ): void {
    for (let copy = 0; copy < SIDE * SIDE; copy++) {
      for (const data of blocks) {
        if (data[kind].length > 0) appendFileSync(path, dataBlob(shift(data, copy, copy * IDS_PER_COPY)));
      }
    }
  }
  writeCopies("nodes", ({ nodes }, copy, ids) => ({
    nodes: nodes.map(({ id, lat, lon, tags }) => ({
      id: id + ids,
      lat: lat + northOf(Math.floor(copy / SIDE)),
      lon: lon + eastOf(copy % SIDE),
      tags,
    })),
  }));
  writeCopies("ways", ({ ways }, _, ids) => ({
    ways: ways.map(({ id, nodes, tags }) => ({ id: id + ids, nodes: nodes.map((node) => node + ids), tags })),
  }));
  appendFileSync(path, dataBlob({ ways: links(blocks) }));
  writeCopies("relations", ({ relations }, _, ids) => ({
    relations: relations.map(({ id, members, tags }) => ({
      id: id + ids,
      members: members.map((member) => ({ ...member, id: member.id + ids })),
      tags,
    })),
  }));
}
