import type { Random } from "@karakuri/runtime";
import type { Member } from "../pbf/block.ts";
import { at } from "./maps.ts";
import type { OsmData, OsmTags } from "./write-pbf.ts";

export const BLOCK_METRES = 100;

/** A grid with gaps, one-way streets and turn restrictions. Each way joins two neighbouring nodes. */
export function randomTown(random: Random, side: number, jitterMetres: number, kinds: OsmTags[]): OsmData {
  const pick = <Item>(items: Item[]): Item => items[random.below(items.length)];
  const town: OsmData = { nodes: [], ways: [], relations: [] };
  for (let id = 0; id < side * side; id++) {
    const [column, row] = [id % side, Math.floor(id / side)];
    const [x, y] = [column, row].map((step) => BLOCK_METRES * step + jitterMetres * random.float());
    town.nodes.push({ id, ...at(x, y) });
    for (const neighbour of [...(column > 0 ? [id - 1] : []), ...(row > 0 ? [id - side] : [])]) {
      if (random.float() < 0.12) continue;
      const tags = { ...pick(kinds), oneway: pick(["yes", "-1", "no", "no", "no", "no"]) };
      town.ways.push({ id: town.ways.length + 1, nodes: [neighbour, id], tags });
    }
  }
  for (let id = 1; id <= (side * side) / 2; id++) {
    const run = [pick(town.ways)];
    const junctions = [pick(run[0].nodes)];
    for (let length = pick([2, 2, 3, 4]); run.length < length; ) {
      const junction = junctions[junctions.length - 1];
      const next = pick(town.ways.filter((way) => way.nodes.includes(junction) && !run.includes(way)));
      if (!next) break;
      run.push(next);
      junctions.push(next.nodes[0] + next.nodes[1] - junction);
    }
    if (run.length < 2) continue;
    const members = run.map(
      (way, i): Member => ({
        type: "way",
        id: way.id,
        role: i === 0 ? "from" : i < run.length - 1 ? "via" : "to",
      }),
    );
    if (run.length === 2) members.push({ type: "node", id: junctions[0], role: "via" });
    const restriction = pick(["no_left_turn", "no_straight_on", "no_u_turn", "only_right_turn"]);
    town.relations.push({ id, members, tags: { type: "restriction", restriction } });
  }
  return town;
}
