import { Offsets, packOffsets } from "../offsets.ts";
import type { Entry } from "../source/words.ts";

/** Nodes are numbered breadth first from the root, so a node's children, and its entries, lie side by side. */
export interface TrieSections {
  /** The characters that readings use, in order. A label is an index into it. */
  alphabet: Uint16Array;
  labels: Uint8Array;
  childOffsets: Int32Array;
  entryOffsets: Int32Array;
}

export const ROOT = 0;
export const NO_NODE = -1;
const REMEMBERED_READINGS = 8191;

/** `sorted` is in order of reading. Returns the entries in the order that the trie numbers them. */
export function compileTrie(sorted: Entry[]): { sections: TrieSections; entries: Entry[] } {
  const codes = [0];
  const childCounts: number[] = [];
  const entryCounts: number[] = [];
  const entries: Entry[] = [];
  let level = [{ from: 0, to: sorted.length }];
  for (let depth = 0; level.length > 0; depth++) {
    const next: typeof level = [];
    for (const { from, to } of level) {
      let at = from;
      while (at < to && sorted[at].reading.length === depth) entries.push(sorted[at++]);
      entryCounts.push(at - from);
      const firstChild = next.length;
      while (at < to) {
        const start = at;
        const code = sorted[at].reading.charCodeAt(depth);
        while (at < to && sorted[at].reading.charCodeAt(depth) === code) at++;
        codes.push(code);
        next.push({ from: start, to: at });
      }
      childCounts.push(next.length - firstChild);
    }
    level = next;
  }
  const alphabet = Uint16Array.from(new Set(codes)).sort();
  const labelOf = labelsByCode(alphabet);
  const labels = Uint8Array.from(codes, (code) => labelOf[code]);
  return {
    sections: {
      alphabet,
      labels,
      childOffsets: packOffsets(childCounts),
      entryOffsets: packOffsets(entryCounts),
    },
    entries,
  };
}

/** Characters outside the alphabet get the root's label, which no child has. */
function labelsByCode(alphabet: Uint16Array): Uint8Array {
  const labels = new Uint8Array(1 << 16);
  alphabet.forEach((code, label) => {
    labels[code] = label;
  });
  return labels;
}

export class ReadingTrie {
  private readonly alphabet: Uint16Array;
  private readonly labels: Uint8Array;
  private readonly labelOf: Uint8Array;
  private readonly children: Offsets;
  private readonly entries: Offsets;
  /** Climbing to the root is slow, and text repeats its words. A slot holds the last entry that fell to it. */
  private readonly rememberedEntries = new Int32Array(REMEMBERED_READINGS).fill(-1);
  private readonly rememberedReadings = new Array<string>(REMEMBERED_READINGS).fill("");

  constructor({ alphabet, labels, childOffsets, entryOffsets }: TrieSections) {
    this.alphabet = alphabet;
    this.labels = labels;
    this.labelOf = labelsByCode(alphabet);
    this.children = new Offsets(childOffsets);
    this.entries = new Offsets(entryOffsets);
  }

  /** A node's children run from here to the first child of the next node. */
  firstChild(node: number): number {
    return 1 + this.children.start(node);
  }

  /** A node's entries run from here to the first entry of the next node. */
  firstEntry(node: number): number {
    return this.entries.start(node);
  }

  /** The same as `firstEntry(node + 1)`, but quicker. */
  entriesEnd(node: number, firstEntry: number): number {
    return this.entries.end(node, firstEntry);
  }

  child(node: number, code: number): number {
    const label = this.labelOf[code];
    const first = this.children.start(node);
    for (let low = 1 + first, high = 1 + this.children.end(node, first); low < high; ) {
      const middle = (low + high) >> 1;
      if (this.labels[middle] === label) return middle;
      if (this.labels[middle] < label) low = middle + 1;
      else high = middle;
    }
    return NO_NODE;
  }

  find(reading: string): number {
    let node = ROOT;
    for (let i = 0; i < reading.length && node !== NO_NODE; i++)
      node = this.child(node, reading.charCodeAt(i));
    return node;
  }

  readingOf(entry: number): string {
    const slot = entry % REMEMBERED_READINGS;
    if (this.rememberedEntries[slot] !== entry) {
      this.rememberedEntries[slot] = entry;
      this.rememberedReadings[slot] = this.climb(entry);
    }
    return this.rememberedReadings[slot];
  }

  private climb(entry: number): string {
    let reading = "";
    for (let node = this.entries.owner(entry); node !== ROOT; node = this.children.owner(node - 1)) {
      reading = String.fromCharCode(this.alphabet[this.labels[node]]) + reading;
    }
    return reading;
  }
}
