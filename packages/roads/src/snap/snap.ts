// Puts every place on a street of one piece of the network, so that every pair has a route.
import { counted, InputError } from "@karakuri/core";
import { type Box, contains, type Position } from "../geometry.ts";
import type { Graph } from "../graph/graph.ts";
import { FAR_SNAP_METRES } from "../options.ts";
import { Locator, type Spot } from "./locator.ts";
import { isWaterBetween } from "./water.ts";

/** With this much street, a piece is a network of its own, such as an island's. */
const NETWORK_METRES = 5000;
/** With less than this, it is a scrap: a yard behind a bollard, or a slip of the mapper's. */
const SCRAP_METRES = 1000;
/** About a street's width. */
const NEIGHBOURING_METRES = 30;

export interface Fault {
  index: number;
  /** `far` from any street, `outside` the extract, or on streets that are `unreachable` from the others'. */
  reason: "far" | "outside" | "unreachable";
  /** To the nearest street that would do. Infinity if there is none. */
  metres: number;
  /** Whether it would be on the map with its latitude and longitude swapped. */
  fitsSwapped: boolean;
}

/** Some places cannot be put on the map's streets. The caller knows their names, and words the message. */
export class OffRoadError extends InputError {
  readonly faults: Fault[];

  constructor(faults: Fault[]) {
    super(`${counted(faults.length, "place")} cannot be reached on this map`);
    this.faults = faults;
  }
}

/** Where a place is on the network. At a junction, that is on several sections. */
export type Stop = (Spot & { fraction: number })[];

/** @param detailed The box beyond which the graph lacks streets, if it is cropped. */
export function snapPlaces(
  graph: Graph,
  positions: readonly Position[],
  maxMetres: number,
  detailed: Box | undefined,
): { stops: Stop[]; faults: Fault[] } {
  const { piece, pieceMetres, bounds } = graph;
  const locator = new Locator(graph);
  const largest = pieceMetres.reduce((most, metres) => Math.max(most, metres), 0);
  const pieceOf = ([{ section }]: Spot[]): number => piece[section];

  /** Moves a place to another piece, if one is near and on its side of the water. Small pieces let go easily. */
  function move(position: Position, from: Spot[], accepts: (piece: number) => boolean): Spot[] {
    const size = pieceMetres[pieceOf(from)];
    const isNetwork = size >= Math.min(NETWORK_METRES, largest / 5);
    const further = isNetwork ? NEIGHBOURING_METRES : size >= SCRAP_METRES ? FAR_SNAP_METRES : Infinity;
    const to = locator.nearest(position, Math.min(maxMetres, from[0].metres + further), accepts);
    const isFar = to.length > 0 && to[0].metres > from[0].metres + NEIGHBOURING_METRES;
    return isFar && isWaterBetween(graph, position, to[0]) ? [] : to;
  }

  /** The nearest street, or one on a larger piece within reach. */
  function homeOf(position: Position): Spot[] {
    let spots = locator.nearest(position, maxMetres);
    while (spots.length > 0) {
      const size = pieceMetres[pieceOf(spots)];
      if (size === largest) break;
      const better = move(position, spots, (other) => pieceMetres[other] > size);
      if (better.length === 0) break;
      spots = better;
    }
    return spots;
  }

  const homes = positions.map(homeOf);
  const votes = new Map<number, number>();
  for (const home of homes) {
    if (home.length > 0) votes.set(pieceOf(home), (votes.get(pieceOf(home)) ?? 0) + 1);
  }
  const [chosen] = [...votes].sort(([a, m], [b, n]) => n - m || pieceMetres[b] - pieceMetres[a])[0] ?? [];
  const isChosen = (other: number): boolean => other === chosen;

  function faultOf(index: number): Fault {
    const position = positions[index];
    const { lat, lon } = position;
    if (homes[index].length > 0) {
      return {
        index,
        reason: "unreachable",
        metres: locator.roughMetres(position, isChosen),
        fitsSwapped: false,
      };
    }
    const swapped = { lat: lon, lon: lat };
    const fitsSwapped = detailed
      ? contains(bounds, swapped.lat, swapped.lon)
      : Math.abs(swapped.lat) <= 90 && locator.nearest(swapped, maxMetres).length > 0;
    const reason = contains(bounds, lat, lon) ? "far" : "outside";
    return { index, reason, metres: locator.roughMetres(position), fitsSwapped };
  }

  const stops = homes.map((home, index) => {
    const isAstray = home.length > 0 && !isChosen(pieceOf(home));
    const spots = isAstray ? move(positions[index], home, isChosen) : home;
    return spots.map((spot) => ({ ...spot, fraction: locator.fractionOf(spot) }));
  });
  return { stops, faults: stops.flatMap((stop, index) => (stop.length > 0 ? [] : faultOf(index))) };
}
