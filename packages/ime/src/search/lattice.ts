import { type Dictionary, PartId } from "@karakuri/ime-dictionary";
import { withRoom } from "@karakuri/runtime";
import { systemWord, type Word } from "../word.ts";

export const UNREACHABLE = 0x3fffffff;

const INITIAL_NODES = 1 << 12;

/**
 * Every word that could stand at each position of an input, and for each the least that a path through it
 * costs from there to the end. Nodes live in flat arrays that are used again for each input; only those that
 * a search asks about become `Word` objects.
 */
export class Lattice {
  /** The number of positions before the end. */
  length = 0;
  /** The nodes that start at position `p` are `firstNode[p]` up to `firstNode[p + 1]`. */
  firstNode: Int32Array = new Int32Array(1);
  ends: Int32Array = new Int32Array(INITIAL_NODES);
  leftIds: Int32Array = new Int32Array(INITIAL_NODES);
  rightIds: Int32Array = new Int32Array(INITIAL_NODES);
  costs: Int32Array = new Int32Array(INITIAL_NODES);
  /** A node's cost plus that of the cheapest way on to the end. */
  remaining: Int32Array = new Int32Array(INITIAL_NODES);
  private entries: Int32Array = new Int32Array(INITIAL_NODES);
  /** Each position's nodes by rising `remaining`, one for each left id; `rankedEnd` says where they stop. */
  private ranked: Int32Array = new Int32Array(INITIAL_NODES);
  private rankedEnd: Int32Array = new Int32Array(1);
  /** A node's word or, until that is asked for, its reading if known. */
  private readonly details: (Word | string | undefined)[] = [];
  private count = 0;
  /** The best node so far for each left id at the position being ranked, or a stale one from elsewhere. */
  private readonly bestByLeftId: Int32Array;

  constructor(readonly dictionary: Dictionary) {
    this.bestByLeftId = new Int32Array(dictionary.connections.size);
  }

  /**
   * Fills the lattice: `addNodes` is called for each position in turn to add the nodes that start there.
   * `nextId` is the left id of what follows the input.
   */
  build(length: number, nextId: number, addNodes: (position: number) => void): void {
    if (length >= this.firstNode.length) {
      this.firstNode = new Int32Array(2 * length);
      this.rankedEnd = new Int32Array(2 * length);
    }
    this.length = length;
    this.count = 0;
    for (let position = 0; position < length; position++) {
      addNodes(position);
      this.firstNode[position + 1] = this.count;
    }
    for (let position = length - 1; position >= 0; position--) {
      this.costRemainders(position, nextId);
      this.rank(position);
    }
  }

  addEntry(end: number, entry: number, reading?: string, extraCost = 0): void {
    const { dictionary } = this;
    const node = this.add(
      end,
      dictionary.leftId(entry),
      dictionary.rightId(entry),
      dictionary.costs[entry] + extraCost,
    );
    this.entries[node] = entry;
    this.details[node] = reading;
  }

  addWord(end: number, word: Word, extraCost = 0): void {
    this.details[this.add(end, word.leftId, word.rightId, word.cost + extraCost)] = word;
  }

  word(node: number): Word {
    const detail = this.details[node];
    if (typeof detail === "object") return detail;
    const word = systemWord(this.dictionary, this.entries[node], detail);
    this.details[node] = word;
    return word;
  }

  private add(end: number, leftId: number, rightId: number, cost: number): number {
    if (this.count === this.ends.length) this.grow();
    const node = this.count++;
    this.ends[node] = end;
    this.leftIds[node] = leftId;
    this.rightIds[node] = rightId;
    this.costs[node] = cost;
    return node;
  }

  private grow(): void {
    for (const name of ["ends", "leftIds", "rightIds", "costs", "remaining", "entries", "ranked"] as const) {
      this[name] = withRoom(this[name], this.count + 1);
    }
  }

  /** One step of Viterbi's algorithm, run from the end so that a forward search can use it as a bound. */
  private costRemainders(position: number, nextId: number): void {
    const { ends, rightIds, costs, remaining, firstNode } = this;
    let onward = 0;
    for (let first = firstNode[position], node = first; node < firstNode[position + 1]; node++) {
      const end = ends[node];
      const rightId = rightIds[node];
      if (node === first || end !== ends[node - 1] || rightId !== rightIds[node - 1]) {
        onward = end === this.length ? this.closingCost(rightId, nextId) : this.cheapestFrom(end, rightId);
      }
      remaining[node] = Math.min(costs[node] + onward, UNREACHABLE);
    }
  }

  private closingCost(rightId: number, nextId: number): number {
    const { connections, closingCosts } = this.dictionary;
    return nextId === PartId.edge ? closingCosts[rightId] : connections.after(rightId)[nextId];
  }

  private cheapestFrom(position: number, rightId: number): number {
    const { ranked, remaining, leftIds } = this;
    const connection = this.dictionary.connections.after(rightId);
    let best = UNREACHABLE;
    for (let i = this.firstNode[position], end = this.rankedEnd[position]; i < end; i++) {
      const node = ranked[i];
      // No connection costs less than nothing, so the later nodes cannot win.
      if (remaining[node] >= best) break;
      best = Math.min(best, remaining[node] + connection[leftIds[node]]);
    }
    return best;
  }

  private rank(position: number): void {
    const { ranked, remaining, leftIds, bestByLeftId } = this;
    const first = this.firstNode[position];
    const last = this.firstNode[position + 1];
    for (let node = first; node < last; node++) bestByLeftId[leftIds[node]] = node;
    for (let node = first; node < last; node++) {
      if (remaining[node] < remaining[bestByLeftId[leftIds[node]]]) bestByLeftId[leftIds[node]] = node;
    }
    let end = first;
    for (let node = first; node < last; node++) {
      if (bestByLeftId[leftIds[node]] !== node) continue;
      let at = end++;
      for (; at > first && remaining[ranked[at - 1]] > remaining[node]; at--) ranked[at] = ranked[at - 1];
      ranked[at] = node;
    }
    this.rankedEnd[position] = end;
  }
}
