import { type Steps, stage } from "@karakuri/runtime";
import Flatbush from "flatbush";
import type { Extract } from "../extract/extract.ts";
import type { Box, Points } from "../geometry.ts";
import { STREET_CLASSES, type Travel } from "../options.ts";
import { strongComponents } from "./arcs.ts";
import { Costs } from "./costs.ts";
import { buildNetwork, type Network } from "./network.ts";
import { buildTurns, type Turns } from "./turns.ts";

/** A map made ready for one traveller. It is all flat arrays, so that it is quick to cache. */
export interface Graph extends Turns, Pieces {
  bounds: Box;
  points: Points;
  /** By way, for drawing: its first point, and its index in `STREET_CLASSES`. */
  wayStart: Int32Array;
  wayClass: Uint8Array;
  /** By edge. */
  startPoint: Int32Array;
  edgeWeight: Float64Array;
  edgeTally: Float64Array;
  /** The sections on which a place may be put, and a Flatbush of their boxes if there are any. */
  stopSections: Int32Array;
  stopIndex: ArrayBufferLike | undefined;
}

/** A piece is a part of the network within which there is a route from anywhere to anywhere. */
interface Pieces {
  /** By section: its piece, or -1 if no round trip passes through it. */
  piece: Int32Array;
  /** By piece: the length of its streets. */
  pieceMetres: Float32Array;
}

function findPieces(network: Network, { arcs, arcEdge }: Turns): Pieces {
  const component = strongComponents(arcs);
  const size = new Int32Array(component.length);
  for (let vertex = 0; vertex < component.length; vertex++) size[component[vertex]]++;
  const piece = new Int32Array(network.way.length).fill(-1);
  for (let vertex = 0; vertex < component.length; vertex++) {
    const own = component[vertex];
    for (let arc = arcs.first[vertex]; arc < arcs.first[vertex + 1]; arc++) {
      const section = arcEdge[arc] >> 1;
      if (component[arcs.head[arc]] !== own) continue;
      if (piece[section] < 0 || size[own] > size[piece[section]]) piece[section] = own;
    }
  }
  const pieceMetres = new Float32Array(component.length);
  piece.forEach((own, section) => {
    if (own >= 0) pieceMetres[own] += network.metres[section];
  });
  return { piece, pieceMetres };
}

function indexSections({ points: { lat, lon }, startPoint }: Network, sections: Int32Array): ArrayBufferLike {
  const index = new Flatbush(sections.length, 16, Int32Array);
  for (const section of sections) {
    const first = startPoint[2 * section];
    let west = lon[first];
    let east = west;
    let south = lat[first];
    let north = south;
    for (let point = first + 1; point <= startPoint[2 * section + 1]; point++) {
      west = Math.min(west, lon[point]);
      east = Math.max(east, lon[point]);
      south = Math.min(south, lat[point]);
      north = Math.max(north, lat[point]);
    }
    index.add(west, south, east, north);
  }
  index.finish();
  return index.data;
}

export function* buildGraph(extract: Extract, travel: Travel): Steps<Graph> {
  const network = yield* stage(0, 0.2, buildNetwork(extract));
  const costs = new Costs(network, travel);
  const turns = yield* stage(0.3, 0.9, buildTurns(network, costs));
  const pieces = findPieces(network, turns);
  const stopSections = network.way
    .map((_, section) => section)
    .filter((section) => pieces.piece[section] >= 0 && network.kindOf(2 * section).hasStops);
  return {
    ...turns,
    ...pieces,
    bounds: extract.bounds,
    points: network.points,
    wayStart: extract.ways.firstPoint,
    wayClass: Uint8Array.from(extract.ways.kind, ({ drawn }) => STREET_CLASSES.indexOf(drawn)),
    startPoint: network.startPoint,
    edgeWeight: costs.weight,
    edgeTally: costs.tally,
    stopSections,
    stopIndex: stopSections.length > 0 ? indexSections(network, stopSections) : undefined,
  };
}
