import { finish, Random } from "@karakuri/runtime";
import { describe, expect, test } from "vitest";
import { traceLegs } from "../draw/legs.ts";
import { readExtract } from "../extract/read.ts";
import { metresBetween } from "../geometry.ts";
import { buildGraph } from "../graph/graph.ts";
import { PROFILE_NAMES } from "../options.ts";
import { openPbf } from "../pbf/file.ts";
import { snapPlaces } from "../snap/snap.ts";
import { at, save } from "../testing/maps.ts";
import { BLOCK_METRES, randomTown } from "../testing/random-town.ts";
import { writePbf } from "../testing/write-pbf.ts";
import { endpointsOf } from "./endpoints.ts";
import { buildHierarchy } from "./hierarchy.ts";
import { tableByDijkstra, tableByHierarchy } from "./table.ts";

const MIXED = [
  ...["primary", "tertiary", "residential", "residential", "service", "footway"].map((highway) => ({
    highway,
  })),
  { highway: "residential", access: "destination" },
  { route: "ferry" },
];
const PLAIN = [{ highway: "residential" }];

async function prepare(town, profile, positions) {
  const travel = { profile, avoid: [], speedFactor: 1 };
  const extract = await readExtract(openPbf(save(writePbf(town))), travel, undefined, 1, {});
  const graph = finish(buildGraph(extract, travel));
  const stops = snapPlaces(graph, positions, 1000, undefined).stops.filter((stop) => stop.length > 0);
  return { graph, stops, endpoints: endpointsOf(graph, stops) };
}

function scatter(random, side, count) {
  const coordinate = () => (side - 1) * BLOCK_METRES * random.float();
  return Array.from({ length: count }, () => at(coordinate(), coordinate()));
}

const lengthOf = (line) =>
  line.slice(1).reduce((sum, [lon, lat], i) => sum + metresBetween(lat, lon, line[i][1], line[i][0]), 0);

describe.each(PROFILE_NAMES)("%s", (profile) => {
  // An exact grid of one kind of street is full of ties.
  test.each([
    [1, 40, MIXED],
    [2, 40, MIXED],
    [3, 0, MIXED],
    [4, 0, PLAIN],
  ])("Dijkstra, the hierarchy and the legs agree exactly (seed %i)", async (seed, jitter, kinds) => {
    const random = new Random(seed);
    const town = randomTown(random, 14, jitter, kinds);
    const crowded = scatter(random, 2, 8);
    const positions = [...scatter(random, 14, 30), ...crowded, crowded[0], ...town.nodes.slice(30, 34)];
    const { graph, stops, endpoints } = await prepare(town, profile, positions);
    const count = stops.length;
    expect(count).toBeGreaterThan(25);

    const table = await tableByDijkstra(graph.arcs, endpoints, 1, {});
    expect(await tableByHierarchy(finish(buildHierarchy(graph.arcs)), endpoints, {})).toEqual(table);

    const pairs = stops.flatMap((_, from) => [0, 1, 7].map((step) => [from, (from + step) % count]));
    finish(traceLegs(graph, stops, endpoints, pairs)).forEach(({ line, seconds, metres, sails }, i) => {
      const [from, to] = pairs[i];
      const cell = from * count + to;
      expect([seconds, metres, +sails]).toEqual([table.seconds[cell], table.metres[cell], table.sails[cell]]);
      expect(Math.abs(lengthOf(line) - metres)).toBeLessThan(0.06 * line.length + 0.1);
      if (from === to) expect([seconds, metres]).toEqual([0, 0]);
    });
  });
});

test("threads give the same table", async () => {
  const random = new Random(5);
  const town = randomTown(random, 20, 40, MIXED);
  const { graph, endpoints } = await prepare(town, "car", scatter(random, 20, 20));
  expect(await tableByDijkstra(graph.arcs, endpoints, 2, {})).toEqual(
    await tableByDijkstra(graph.arcs, endpoints, 1, {}),
  );
});

/**
 * Routes a bicycle on residential streets from the map's own elements, sharing no code with the library.
 * A state is the last four nodes passed, which is enough to see any restriction of a random town.
 */
function bruteForce({ nodes, ways, relations }) {
  const neighbours = (node) =>
    ways.filter((way) => way.nodes.includes(node)).map((way) => way.nodes[0] + way.nodes[1] - node);
  const isOpen = (a, b) =>
    ways.some(
      ({ nodes: [p, q], tags }) =>
        (p === a && q === b && tags.oneway !== "-1") || (p === b && q === a && tags.oneway !== "yes"),
    );
  const rules = relations.flatMap(({ members, tags }) => {
    const run = members.filter(({ type }) => type === "way").map(({ id }) => ways[id - 1].nodes);
    const path = [run[0].find((node) => !run[1].includes(node))];
    for (const [p, q] of run) path.push(p + q - path.at(-1));
    const isPassable = path.slice(1).every((node, i) => isOpen(path[i], node));
    return isPassable ? [{ path, isOnly: tags.restriction.startsWith("only") }] : [];
  });
  const endsWith = (trail, part) => trail.slice(-part.length).join() === part.join();

  function isLawful(trail, next) {
    if (!isOpen(trail.at(-1), next)) return false;
    if (rules.some(({ path, isOnly }) => !isOnly && endsWith([...trail, next], path))) return false;
    return [2, 3, 4].every((length) => {
      const binding = rules.filter(
        ({ path, isOnly }) => isOnly && path.length > length && endsWith(trail, path.slice(0, length)),
      );
      return binding.length === 0 || binding.some(({ path }) => path[length] === next);
    });
  }
  const offset = (a, b) => [nodes[b].lon - nodes[a].lon, nodes[b].lat - nodes[a].lat];
  const riding = (a, b) => (Math.hypot(...offset(a, b)) * 111_195) / (17 / 3.6);

  function turning(a, b, c) {
    if (a === c) return 9;
    const [[x, y], [u, v]] = [offset(a, b), offset(b, c)];
    const share = Math.abs(Math.atan2(x * v - y * u, x * u + y * v)) / Math.PI;
    return neighbours(b).length > 2 ? 4 / (1 + Math.exp(6.5 - 13 * share)) : 0;
  }

  /** Seconds from the middle of one way to the middle of each, turning round only at dead ends. */
  return (start) => {
    const best = new Map();
    const arrivals = ways.map((way) => (way === start ? 0 : Infinity));
    const queue = [start.nodes, start.nodes.toReversed()]
      .filter(([a, b]) => isOpen(a, b))
      .map((trail) => ({ trail, seconds: riding(...trail) / 2 }));
    for (const { trail, seconds } of queue) {
      if (seconds > best.get(trail.join())) continue;
      const [a, b] = trail.slice(-2);
      const exits = neighbours(b).filter((c) => isLawful(trail, c));
      for (const c of exits.filter((exit) => exit !== a || exits.length === 1)) {
        const next = { trail: [...trail, c].slice(-4), seconds: seconds + turning(a, b, c) + riding(b, c) };
        const way = ways.findIndex((other) => other.nodes.includes(b) && other.nodes.includes(c));
        arrivals[way] = Math.min(arrivals[way], next.seconds - riding(b, c) / 2);
        if (next.seconds >= (best.get(next.trail.join()) ?? Infinity)) continue;
        best.set(next.trail.join(), next.seconds);
        queue.push(next);
      }
    }
    return arrivals;
  };
}

test.each([1, 2, 3, 4, 5, 6])("times are those of a brute-force router (seed %i)", async (seed) => {
  const town = randomTown(new Random(seed), 5, 40, PLAIN);
  // With no walking, a bicycle cannot be pushed up a one-way street.
  for (const way of town.ways) way.tags.foot = "no";
  const middleOf = ({ nodes: [a, b] }) => ({
    lat: (town.nodes[a].lat + town.nodes[b].lat) / 2,
    lon: (town.nodes[a].lon + town.nodes[b].lon) / 2,
  });
  const { graph, stops } = await prepare(town, "bike", town.ways.map(middleOf));
  const unmoved = stops.filter(([{ metres }]) => metres < 0.1);
  const { seconds } = await tableByDijkstra(graph.arcs, endpointsOf(graph, unmoved), 1, {});
  const wayOf = unmoved.map(([{ section }]) => section);
  const expected = wayOf
    .map((way) => town.ways[way])
    .map(bruteForce(town))
    .flatMap((row) => wayOf.map((way) => row[way]));

  expect(expected.filter(Number.isFinite).length).toBeGreaterThan(300);
  expected.forEach((value, cell) => {
    if (value < Infinity) expect(Math.abs(seconds[cell] - value)).toBeLessThan(0.7);
  });
});
