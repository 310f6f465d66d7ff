// The second pass: the ways and turn restrictions, with their nodes as indices into the first pass's table.
import { GrowingList } from "@karakuri/runtime";
import { type Box, contains, UNITS_PER_DEGREE } from "../geometry.ts";
import type { Travel } from "../options.ts";
import type { Block, Member } from "../pbf/block.ts";
import { RANKS } from "../profile/profiles.ts";
import { mayBeWanted, RULE_KEYS, restrictionKind, type WayKind, wayKind } from "../profile/rules.ts";
import { indexOfId, type Nodes } from "./nodes.ts";

/** A way that lacks some nodes, as at the edge of an extract, is split there into several with one id. */
export interface Ways {
  id: Float64Array;
  kind: WayKind[];
  /** A hash of the name or number, which tells staying on a street from leaving it. */
  name: Int32Array;
  /** Way `w` runs through `node[firstPoint[w]]` up to, but not including, `node[firstPoint[w + 1]]`. */
  firstPoint: Int32Array;
  node: Int32Array;
}

export interface Restriction {
  isOnly: boolean;
  /** Ids of ways. */
  from: number[];
  viaWays: number[];
  to: number[];
  /** An index into the nodes, or -1. */
  viaNode: number;
}

export interface BlockWays {
  ways: Ways;
  restrictions: Restriction[];
}

class WayList {
  readonly node = new GrowingList(Int32Array);
  private readonly id = new GrowingList(Float64Array);
  private readonly kind: WayKind[] = [];
  private readonly name = new GrowingList(Int32Array);
  private readonly firstPoint = new GrowingList(Int32Array);

  /** Makes a way of the nodes from `first` on. */
  add(first: number, id: number, kind: WayKind, name: number): void {
    this.firstPoint.push(first);
    this.id.push(id);
    this.kind.push(kind);
    this.name.push(name);
  }

  finish(): Ways {
    const { id, kind, name, firstPoint, node } = this;
    firstPoint.push(node.length);
    return { id: id.copy(), kind, name: name.copy(), firstPoint: firstPoint.copy(), node: node.copy() };
  }
}

function hashOf(text = ""): number {
  let hash = 0;
  for (let i = 0; i < text.length; i++) hash = (Math.imul(hash, 31) + text.charCodeAt(i)) | 0;
  return hash;
}

function toRestriction(members: Member[], isOnly: boolean, nodes: Nodes): Restriction {
  const idsOf = (role: string, type: Member["type"]): number[] =>
    members.filter((member) => member.role === role && member.type === type).map(({ id }) => id);
  const viaNodes = idsOf("via", "node");
  return {
    isOnly,
    from: idsOf("from", "way"),
    viaWays: idsOf("via", "way"),
    to: idsOf("to", "way"),
    viaNode: viaNodes.length === 1 ? indexOfId(nodes.id, viaNodes[0]) : -1,
  };
}

/** @param detailed Beyond this box, only main roads and ferries are kept. */
export function readWays(block: Block, travel: Travel, nodes: Nodes, detailed: Box | undefined): BlockWays {
  const list = new WayList();
  const { node } = list;
  const kindOf = block.interpreter(RULE_KEYS, (tags) => wayKind(tags, travel));
  const isDetailed = (index: number): boolean =>
    !detailed || contains(detailed, nodes.lat[index] / UNITS_PER_DEGREE, nodes.lon[index] / UNITS_PER_DEGREE);

  function keep(id: number, first: number, isWhole: boolean): boolean {
    const kind = node.length - first >= 2 ? kindOf() : undefined;
    if (!kind) return false;
    if (detailed && kind.rank > RANKS.tertiary && !node.view().subarray(first).some(isDetailed)) return false;
    const name = hashOf(block.tag("name") ?? block.tag("ref"));
    list.add(first, id, kind.duration && !isWhole ? { ...kind, duration: undefined } : kind, name);
    return true;
  }

  block.forEachWay((id, refs) => {
    if (!mayBeWanted(block)) return;
    let first = node.length;
    let isWhole = true;
    for (let i = 0; i < refs.length; i++) {
      if (i > 0 && refs.items[i] === refs.items[i - 1]) continue;
      const index = indexOfId(nodes.id, refs.items[i]);
      if (index >= 0) {
        node.push(index);
        continue;
      }
      isWhole = false;
      if (keep(id, first, isWhole)) first = node.length;
      else node.length = first;
    }
    if (!keep(id, first, isWhole)) node.length = first;
  });

  const restrictions: Restriction[] = [];
  const restrictionOf = block.interpreter(RULE_KEYS, (tags) => restrictionKind(tags, travel));
  block.forEachRelation((members) => {
    const kind = restrictionOf();
    if (kind) restrictions.push(toRestriction(members(), kind === "only", nodes));
  });
  return { ways: list.finish(), restrictions };
}

/** One table in order of id. A way that is in two blocks, as in extracts that were joined, is kept once. */
export function joinWays(parts: Ways[]): Ways {
  const starts = [0];
  for (const { id } of parts) starts.push(starts[starts.length - 1] + id.length);
  const ids = new Float64Array(starts[parts.length]);
  const partOf = new Int32Array(ids.length);
  parts.forEach(({ id }, part) => {
    ids.set(id, starts[part]);
    partOf.fill(part, starts[part], starts[part + 1]);
  });
  const order = Array.from(ids.keys()).sort((a, b) => ids[a] - ids[b]);
  const list = new WayList();
  let last = -1;
  for (const way of order) {
    if (last >= 0 && ids[way] === ids[last] && partOf[way] !== partOf[last]) continue;
    last = way;
    const { kind, name, firstPoint, node } = parts[partOf[way]];
    const w = way - starts[partOf[way]];
    list.add(list.node.length, ids[way], kind[w], name[w]);
    for (let point = firstPoint[w]; point < firstPoint[w + 1]; point++) list.node.push(node[point]);
  }
  return list.finish();
}
