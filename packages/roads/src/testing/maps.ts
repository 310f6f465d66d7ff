import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";
import { METRES_PER_DEGREE, type Position } from "../geometry.ts";
import type { Member } from "../pbf/block.ts";
import { type OsmData, type OsmTags, writePbf } from "./write-pbf.ts";

/** Ids of real nodes are past 2^32. */
const FIRST_ID = 9_200_000_000;

export const scratch = mkdtempSync(join(tmpdir(), "karakuri-roads-"));
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

let saved = 0;

export function save(content: Uint8Array | string): string {
  const path = join(scratch, `${saved++}.osm.pbf`);
  writeFileSync(path, content);
  return path;
}

/** Metres east and north of a spot on the equator, where a degree is as long either way. */
export function at(x: number, y: number): Position {
  return { lat: y / METRES_PER_DEGREE, lon: 20 + x / METRES_PER_DEGREE };
}

interface Details {
  nodes?: Record<string, OsmTags>;
  /** Members by role. A name of one letter is a node. */
  relations?: { from: string[]; via: string[]; to: string[]; tags: OsmTags }[];
}

interface Sketch {
  data: OsmData;
  path: string;
  places(letters: string): Position[];
}

/**
 * A map from a drawing. Each letter or digit is a position, and a column or a line is 100 m. A way is named by
 * the letters that it runs through, and is a residential street unless its tags say what else.
 */
export function sketch(drawing: string, ways: Record<string, OsmTags>, details: Details = {}): Sketch {
  const positions = new Map<string, Position>();
  drawing.split("\n").forEach((line, row) => {
    for (const { 0: letter, index } of line.matchAll(/\w/g))
      positions.set(letter, at(100 * index, -100 * row));
  });
  const nodeId = (letter: string): number => FIRST_ID + letter.charCodeAt(0);
  const wayId = (name: string): number => Object.keys(ways).indexOf(name) + 1;
  const member = (role: string, name: string): Member =>
    name.length === 1 ? { role, type: "node", id: nodeId(name) } : { role, type: "way", id: wayId(name) };
  const data: OsmData = {
    nodes: [...positions].map(([letter, position]) => ({
      id: nodeId(letter),
      ...position,
      tags: details.nodes?.[letter],
    })),
    ways: Object.entries(ways).map(([name, tags]) => ({
      id: wayId(name),
      nodes: [...name].map(nodeId),
      tags: tags.route || tags.natural ? tags : { highway: "residential", ...tags },
    })),
    relations: (details.relations ?? []).map(({ tags, ...roles }, i) => ({
      id: i + 1,
      members: Object.entries(roles).flatMap(([role, names]) => names.map((name) => member(role, name))),
      tags: { type: "restriction", ...tags },
    })),
  };
  const places = (letters: string): Position[] =>
    [...letters].map((letter) => positions.get(letter) as Position);
  return { data, path: save(writePbf(data)), places };
}
