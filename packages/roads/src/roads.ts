import { getSystemErrorMap } from "node:util";
import { InputError, quote } from "@karakuri/core";
import { threadsFor } from "@karakuri/runtime";
import { Cache, hashOfFile } from "./cache.ts";
import { type Leg, traceLegs } from "./draw/legs.ts";
import { type Streets, streetsIn } from "./draw/streets.ts";
import { cropsFor } from "./extract/crop.ts";
import { readExtract } from "./extract/read.ts";
import type { Box, Position } from "./geometry.ts";
import { buildGraph, type Graph } from "./graph/graph.ts";
import {
  AVOIDABLE,
  DEFAULT_MAX_SNAP_METRES,
  PROFILE_NAMES,
  type RoadOptions,
  type Travel,
} from "./options.ts";
import { openPbf } from "./pbf/file.ts";
import { PROFILES } from "./profile/profiles.ts";
import { runStage } from "./progress.ts";
import { endpointsOf } from "./search/endpoints.ts";
import { buildHierarchy, type Hierarchy } from "./search/hierarchy.ts";
import { type RoadTable, tableByDijkstra, tableByHierarchy } from "./search/table.ts";
import { type Fault, OffRoadError, type Stop, snapPlaces } from "./snap/snap.ts";

/** Raise it with any change to what is cached, or to a rule or cost outside the profiles' tables. */
const CACHE_VERSION = 2;
/** From this many places on, building a hierarchy takes less work than a search from each. */
const HIERARCHY_PLACES = 120;
/** Settling fewer vertices than this takes less time than starting a thread. */
const VERTICES_PER_THREAD = 2_500_000;

/** A list of places on a map. There is a route from each to every other. */
export interface Roads {
  /** Where each place meets its street, and how far from it that is. */
  snaps: (Position & { metres: number })[];
  table(): Promise<RoadTable>;
  /** The routes between pairs of places, by index. */
  legs(pairs: readonly (readonly [from: number, to: number])[]): Promise<Leg[]>;
  streets(box: Box): Streets;
}

/** The cache's entries for one graph. */
interface Store {
  read<Value>(name: string): Promise<Value | undefined> | undefined;
  write(name: string, value: unknown): Promise<void> | undefined;
}

async function remembered<Value>(store: Store, name: string, make: () => Promise<Value>): Promise<Value> {
  const known = await store.read<Value>(name);
  if (known) return known;
  const value = await make();
  await store.write(name, value);
  return value;
}

function roadsOn(graph: Graph, stops: Stop[], store: Store, options: RoadOptions): Roads {
  const endpoints = endpointsOf(graph, stops);
  const contract = (): Promise<Hierarchy> =>
    runStage(options, "ranking the streets", buildHierarchy(graph.arcs));
  return {
    snaps: stops.map(([{ lat, lon, metres }]) => ({ lat, lon, metres })),
    async table() {
      const hierarchy = await (stops.length >= HIERARCHY_PLACES
        ? remembered(store, "hierarchy", contract)
        : store.read<Hierarchy>("hierarchy"));
      if (hierarchy) return tableByHierarchy(hierarchy, endpoints, options);
      const useful = Math.ceil((stops.length * graph.arcs.first.length) / VERTICES_PER_THREAD);
      return tableByDijkstra(graph.arcs, endpoints, Math.min(useful, threadsFor(options.threads)), options);
    },
    legs: (pairs) => runStage(options, "tracing routes", traceLegs(graph, stops, endpoints, pairs)),
    streets: (box) => streetsIn(graph, box),
  };
}

function travelOf({ profile = "car", avoid = [], speedFactor = 1 }: RoadOptions): Travel {
  if (!PROFILE_NAMES.includes(profile)) {
    throw new InputError(`profile is ${quote(profile)}; expected one of ${PROFILE_NAMES.join(", ")}`);
  }
  if (!avoid.every((kind) => AVOIDABLE.includes(kind))) {
    throw new InputError(`avoid is ${quote(avoid.join())}; expected any of ${AVOIDABLE.join(", ")}`);
  }
  if (!(speedFactor >= 0.1 && speedFactor <= 10)) {
    throw new InputError(`speedFactor is ${speedFactor}; expected 0.1 to 10`);
  }
  return { profile, speedFactor, avoid: AVOIDABLE.filter((kind) => avoid.includes(kind)) };
}

async function open(
  path: string,
  positions: readonly Position[],
  travel: Travel,
  options: RoadOptions,
): Promise<Roads> {
  const { maxSnapMetres = DEFAULT_MAX_SNAP_METRES, cacheFolder } = options;
  const file = openPbf(path);
  const cache = cacheFolder === undefined ? undefined : new Cache(cacheFolder);
  const key = cache && [CACHE_VERSION, PROFILES, await hashOfFile(path), travel];
  let faults: Fault[] = [];
  for (const crop of cropsFor(file, positions, maxSnapMetres)) {
    const store: Store = {
      read: (name) => cache?.read([key, crop, name]),
      write: (name, value) => cache?.write([key, crop, name], value),
    };
    const graph = await remembered(store, "graph", async () => {
      const extract = await readExtract(file, travel, crop, threadsFor(options.threads), options);
      return runStage(options, "joining the streets", buildGraph(extract, travel));
    });
    if (!crop && !graph.stopIndex)
      throw new InputError(`has no streets that are open to the ${travel.profile} profile`);
    const snapped = snapPlaces(graph, positions, maxSnapMetres, crop?.detailed);
    faults = snapped.faults;
    if (faults.length === 0) return roadsOn(graph, snapped.stops, store, options);
    if (faults.every(({ reason }) => reason !== "unreachable")) break;
  }
  throw new OffRoadError(faults);
}

/**
 * Reads an OpenStreetMap extract, and puts places on its streets.
 *
 * @throws OffRoadError If some places are off the map or cut off from the rest. It lists them all.
 * @throws InputError If the file cannot be read.
 */
export async function openRoads(
  path: string,
  positions: readonly Position[],
  options: RoadOptions = {},
): Promise<Roads> {
  const travel = travelOf(options);
  try {
    return await open(path, positions, travel, options);
  } catch (error) {
    if (error instanceof OffRoadError) throw error;
    if (error instanceof InputError) throw new InputError(error.message, { ...error.place, source: path });
    const failure = getSystemErrorMap().get((error as NodeJS.ErrnoException)?.errno ?? 0);
    throw failure ? new InputError(failure[1], { source: path }) : error;
  }
}
