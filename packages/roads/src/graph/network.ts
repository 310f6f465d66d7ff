// Cuts ways at junctions into sections. Section `s` is travelled as edge `2s` forwards and `2s + 1` backwards.
import { GrowingList, type Steps } from "@karakuri/runtime";
import type { Extract } from "../extract/extract.ts";
import { bearing, metresAlong, type Points } from "../geometry.ts";
import { checkMapSize } from "../limits.ts";
import { CONTROLS } from "../profile/profiles.ts";
import type { Passage, WayKind } from "../profile/rules.ts";
import { groupBy } from "./arcs.ts";

const CLOSED = CONTROLS.indexOf("closed");
/** A street's direction at a junction is taken over this length, since its last few metres often kink. */
const BEARING_METRES = 15;

export class Network {
  readonly extract: Extract;
  /** Those of every way, in turn. */
  readonly points: Points;
  /** By section. */
  way = new Int32Array();
  metres = new Float64Array();
  /** By edge: where it starts, and its bearing there. */
  startPoint = new Int32Array();
  junction = new Int32Array();
  bearing = new Float32Array();
  /** The edges that leave junction `j`, open or not, are `exits[firstExit[j]]` up to `firstExit[j + 1]`. */
  firstExit = new Int32Array();
  exits = new Int32Array();

  constructor(extract: Extract) {
    const { nodes, ways } = extract;
    this.extract = extract;
    this.points = {
      lat: ways.node.map((node) => nodes.lat[node]),
      lon: ways.node.map((node) => nodes.lon[node]),
    };
  }

  get edgeCount(): number {
    return this.junction.length;
  }

  kindOf(edge: number): WayKind {
    return this.extract.ways.kind[this.way[edge >> 1]];
  }

  /** Undefined if the edge is closed. */
  passageOf(edge: number): Passage | undefined {
    const kind = this.kindOf(edge);
    return edge & 1 ? kind.backward : kind.forward;
  }

  /** The index, among the extract's nodes, of the edge's end. */
  endNode(edge: number): number {
    return this.extract.ways.node[this.startPoint[edge ^ 1]];
  }

  /** The open edges that start where this one ends. */
  edgesAfter(edge: number): number[] {
    const junction = this.junction[edge ^ 1];
    const edges: number[] = [];
    for (let i = this.firstExit[junction]; i < this.firstExit[junction + 1]; i++) {
      if (this.passageOf(this.exits[i])) edges.push(this.exits[i]);
    }
    return edges;
  }
}

const isOpen = ({ forward, backward }: WayKind): boolean => Boolean(forward ?? backward);

/** For each node: 0 if no open way has it, 1 if one passes through, 2 if ways meet or end there. */
function countUses({ nodes, ways }: Extract): Uint8Array {
  const uses = new Uint8Array(nodes.id.length);
  ways.kind.forEach((kind, way) => {
    if (!isOpen(kind)) return;
    const last = ways.firstPoint[way + 1] - 1;
    for (let point = ways.firstPoint[way]; point <= last; point++) {
      const node = ways.node[point];
      uses[node] = uses[node] > 0 || nodes.control[node] > 0 || point === last ? 2 : 1;
    }
    uses[ways.node[ways.firstPoint[way]]] = 2;
  });
  return uses;
}

function bearingFrom(points: Points, start: number, end: number): number {
  const step = Math.sign(end - start);
  let point = start + step;
  for (let metres = 0; point !== end; point += step) {
    const low = Math.min(point, point - step);
    metres += metresAlong(points, low, low + 1);
    if (metres >= BEARING_METRES) break;
  }
  return bearing(points, start, point);
}

export function* buildNetwork(extract: Extract): Steps<Network> {
  const { nodes, ways } = extract;
  const network = new Network(extract);
  const uses = countUses(extract);
  const sectionWay = new GrowingList(Int32Array);
  const metres = new GrowingList(Float64Array);
  const startPoint = new GrowingList(Int32Array);
  const junction = new GrowingList(Int32Array);
  const bearings = new GrowingList(Float32Array);
  const junctionAt = new Int32Array(nodes.id.length);
  let junctionCount = 1;

  function addEdge(start: number, end: number): void {
    const node = ways.node[start];
    // Each street gets a junction of its own at a closed barrier, and so ends there.
    if (junctionAt[node] === 0 || nodes.control[node] === CLOSED) junctionAt[node] = junctionCount++;
    junction.push(junctionAt[node]);
    startPoint.push(start);
    bearings.push(bearingFrom(network.points, start, end));
  }

  for (let way = 0; way < ways.kind.length; way++) {
    if (way % 1024 === 0) {
      checkMapSize(sectionWay.length, "stretches of street");
      yield way / ways.kind.length;
    }
    if (!isOpen(ways.kind[way])) continue;
    let start = ways.firstPoint[way];
    for (let point = start + 1; point < ways.firstPoint[way + 1]; point++) {
      if (uses[ways.node[point]] < 2) continue;
      sectionWay.push(way);
      metres.push(metresAlong(network.points, start, point));
      addEdge(start, point);
      addEdge(point, start);
      start = point;
    }
  }
  network.way = sectionWay.copy();
  network.metres = metres.copy();
  network.startPoint = startPoint.copy();
  network.junction = junction.copy();
  network.bearing = bearings.copy();
  ({ first: network.firstExit, order: network.exits } = groupBy(network.junction, junctionCount));
  return network;
}
