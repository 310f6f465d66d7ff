import { GrowingList } from "@karakuri/runtime";

/** A directed graph. The arcs out of vertex `v` are those from `first[v]` up to `first[v + 1]`. */
export interface Arcs {
  first: Int32Array;
  head: Int32Array;
  weight: Float64Array;
  tally: Float64Array;
}

/** Builds `Arcs`, one vertex after another. */
export class ArcList {
  private readonly first = new GrowingList(Int32Array);
  private readonly head = new GrowingList(Int32Array);
  private readonly weight = new GrowingList(Float64Array);
  private readonly tally = new GrowingList(Float64Array);

  nextVertex(): void {
    this.first.push(this.head.length);
  }

  add(head: number, weight: number, tally: number): void {
    this.head.push(head);
    this.weight.push(weight);
    this.tally.push(tally);
  }

  finish(): Arcs {
    this.nextVertex();
    const { first, head, weight, tally } = this;
    return { first: first.copy(), head: head.copy(), weight: weight.copy(), tally: tally.copy() };
  }
}

/** Sorts items by a key below `keyCount`. Those with key `k` are `order[first[k]]` up to `first[k + 1]`. */
export function groupBy(
  keys: Int32Array,
  keyCount: number,
): { first: Int32Array<ArrayBuffer>; order: Int32Array<ArrayBuffer> } {
  const first = new Int32Array(keyCount + 1);
  for (let i = 0; i < keys.length; i++) first[keys[i]]++;
  for (let key = 0; key < keyCount; key++) first[key + 1] += first[key];
  const order = new Int32Array(keys.length);
  for (let i = keys.length - 1; i >= 0; i--) order[--first[keys[i]]] = i;
  return { first, order };
}

/** Numbers the strongly connected components, by Tarjan's method with a stack of our own. */
export function strongComponents({ first, head }: Arcs): Int32Array {
  const count = first.length - 1;
  const component = new Int32Array(count).fill(-1);
  const visit = new Int32Array(count);
  const low = new Int32Array(count);
  const nextArc = first.slice();
  const path = new Int32Array(count);
  const unassigned = new Int32Array(count);
  let [visits, waiting, components] = [0, 0, 0];
  for (let root = 0; root < count; root++) {
    if (visit[root] > 0) continue;
    path[0] = root;
    for (let depth = 0; depth >= 0; ) {
      const v = path[depth];
      if (visit[v] === 0) {
        visit[v] = low[v] = ++visits;
        unassigned[waiting++] = v;
      }
      if (nextArc[v] < first[v + 1]) {
        const w = head[nextArc[v]++];
        if (visit[w] === 0) path[++depth] = w;
        else if (component[w] < 0) low[v] = Math.min(low[v], visit[w]);
        continue;
      }
      if (low[v] === visit[v]) {
        while (component[v] < 0) component[unassigned[--waiting]] = components;
        components++;
      }
      if (--depth >= 0) low[path[depth]] = Math.min(low[path[depth]], low[v]);
    }
  }
  return component;
}
