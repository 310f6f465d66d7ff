// Knopp, Sanders, Schultes, Schulz and Wagner, "Computing Many-to-Many Shortest Paths Using Highway
// Hierarchies" (2007). A climb from each target leaves its costs in a bucket at every vertex that it
// settles. A climb from each source then meets them there.
import { GrowingList, type Steps } from "@karakuri/runtime";
import { type Arcs, groupBy } from "../graph/arcs.ts";
import type { Endpoint, Endpoints } from "./endpoints.ts";
import { Frontier } from "./frontier.ts";
import type { Hierarchy } from "./hierarchy.ts";

/** Gives the vertices at which a best route from the endpoints may have its top. */
function climb(
  frontier: Frontier,
  rank: Int32Array,
  arcs: Arcs,
  opposite: Arcs,
  endpoints: Endpoint[],
): number[] {
  const { first, head, weight, tally } = arcs;
  const tops: number[] = [];
  frontier.clear();
  for (const endpoint of endpoints) frontier.relax(rank[endpoint.vertex], endpoint.weight, endpoint.tally);
  for (let v = frontier.settle(); v >= 0; v = frontier.settle()) {
    if (isStalled(frontier.weight, opposite, v)) continue;
    tops.push(v);
    for (let arc = first[v], end = first[v + 1]; arc < end; arc++) {
      frontier.relax(head[arc], frontier.weight[v] + weight[arc], frontier.tally[v] + tally[arc]);
    }
  }
  return tops;
}

/** Whether a vertex is reached more cheaply from above, so that no best route climbs through it. */
function isStalled(reached: Float64Array, { first, head, weight }: Arcs, v: number): boolean {
  for (let arc = first[v], end = first[v + 1]; arc < end; arc++) {
    if (reached[head[arc]] + weight[arc] < reached[v]) return true;
  }
  return false;
}

/** The buckets have the shape of a graph, with an arc from each vertex to the places that it leads to. */
function* fillBuckets({ rank, up, down }: Hierarchy, targets: Endpoint[][], frontier: Frontier): Steps<Arcs> {
  const vertices = new GrowingList(Int32Array);
  const places = new GrowingList(Int32Array);
  const weights = new GrowingList(Float64Array);
  const tallies = new GrowingList(Float64Array);
  for (let place = 0; place < targets.length; place++) {
    for (const v of climb(frontier, rank, down, up, targets[place])) {
      vertices.push(v);
      places.push(place);
      weights.push(frontier.weight[v]);
      tallies.push(frontier.tally[v]);
    }
    yield 0;
  }
  const { first, order } = groupBy(vertices.view(), rank.length);
  const buckets = {
    first,
    head: new Int32Array(order.length),
    weight: new Float64Array(order.length),
    tally: new Float64Array(order.length),
  };
  for (let i = 0; i < order.length; i++) {
    buckets.head[i] = places.items[order[i]];
    buckets.weight[i] = weights.items[order[i]];
    buckets.tally[i] = tallies.items[order[i]];
  }
  return buckets;
}

function scanBucket(
  buckets: Arcs,
  v: number,
  frontier: Frontier,
  weights: Float64Array,
  tallies: Float64Array,
): void {
  const { first, head, weight, tally } = buckets;
  const weightHere = frontier.weight[v];
  const tallyHere = frontier.tally[v];
  for (let i = first[v], end = first[v + 1]; i < end; i++) {
    const place = head[i];
    const total = weightHere + weight[i];
    if (total > weights[place]) continue;
    if (total < weights[place] || tallyHere + tally[i] < tallies[place]) {
      weights[place] = total;
      tallies[place] = tallyHere + tally[i];
    }
  }
}

/** Gives `onRow` the costs from each place to every place, in arrays that the next row reuses. */
export function* bucketRows(
  hierarchy: Hierarchy,
  { sources, targets }: Endpoints,
  onRow: (from: number, weights: Float64Array, tallies: Float64Array) => void,
): Steps<void> {
  const { rank, up, down } = hierarchy;
  const frontier = new Frontier(rank.length);
  const buckets = yield* fillBuckets(hierarchy, targets, frontier);
  const weights = new Float64Array(targets.length);
  const tallies = new Float64Array(targets.length);
  for (let from = 0; from < sources.length; from++) {
    weights.fill(Infinity);
    for (const v of climb(frontier, rank, up, down, sources[from]))
      scanBucket(buckets, v, frontier, weights, tallies);
    onRow(from, weights, tallies);
    yield from / sources.length;
  }
}
