import { toShared } from "@karakuri/runtime";
import type { Arcs } from "../graph/arcs.ts";
import type { Monitor } from "../options.ts";
import { withPool } from "../pool.ts";
import { report, runStage } from "../progress.ts";
import { bucketRows } from "./buckets.ts";
import { hasBoarded, isCheaper, metresOf, secondsOf } from "./cost.ts";
import { type Endpoints, hopBetween, placesByEdge } from "./endpoints.ts";
import type { Hierarchy } from "./hierarchy.ts";

const LABEL = "finding routes";

/** From row to column, one row after another. Seconds and metres are to a tenth. */
export interface RoadTable {
  seconds: Float64Array;
  metres: Float64Array;
  /** 1 where the route takes a ferry. */
  sails: Uint8Array;
}

/** Makes an empty table, and the function that fills a row of it from the routes that pass a vertex. */
function startTable({ sources }: Endpoints): [RoadTable, Parameters<typeof bucketRows>[2]] {
  const count = sources.length;
  const seconds = new Float64Array(count * count);
  const metres = new Float64Array(count * count);
  const sails = new Uint8Array(count * count);
  const byEdge = placesByEdge(sources);

  function setRow(from: number, weights: Float64Array, tallies: Float64Array): void {
    for (const source of sources[from]) {
      for (const { place, rest } of byEdge.get(source.edge) ?? []) {
        const hop = hopBetween(source, rest);
        if (!hop || !isCheaper(hop.weight, hop.tally, weights[place], tallies[place])) continue;
        weights[place] = hop.weight;
        tallies[place] = hop.tally;
      }
    }
    for (let to = 0, cell = from * count; to < count; to++, cell++) {
      if (weights[to] === Infinity)
        throw new Error(`no route from place ${from} to place ${to} of one piece`);
      seconds[cell] = secondsOf(tallies[to]);
      metres[cell] = metresOf(tallies[to]);
      sails[cell] = hasBoarded(weights[to]) ? 1 : 0;
    }
  }
  return [{ seconds, metres, sails }, setRow];
}

export async function tableByHierarchy(
  hierarchy: Hierarchy,
  endpoints: Endpoints,
  monitor: Monitor,
): Promise<RoadTable> {
  const [table, setRow] = startTable(endpoints);
  await runStage(monitor, LABEL, bucketRows(hierarchy, endpoints, setRow));
  return table;
}

export async function tableByDijkstra(
  arcs: Arcs,
  endpoints: Endpoints,
  threads: number,
  monitor: Monitor,
): Promise<RoadTable> {
  const { sources, targets } = endpoints;
  const [table, setRow] = startTable(endpoints);
  const { first, head, weight, tally } = arcs;
  await withPool(threads, async (pool) => {
    const shared = {
      first: toShared(first),
      head: toShared(head),
      weight: toShared(weight),
      tally: toShared(tally),
    };
    await pool.onEveryThread("aim", { arcs: shared, targets });
    await pool.forEach("row", sources, (costs, from, done) => {
      setRow(
        from,
        Float64Array.from(costs, (cost) => cost.weight),
        Float64Array.from(costs, (cost) => cost.tally),
      );
      report(monitor, done, LABEL);
    });
  });
  return table;
}
