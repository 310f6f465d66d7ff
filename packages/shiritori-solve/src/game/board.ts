import { type Graph, pairKey } from "../graph.ts";
import { Hash } from "./hash.ts";

/** What a letter means for the player who must move from it. */
export const Status = { open: 0, winning: 1, losing: 2 } as const;
export type Status = (typeof Status)[keyof typeof Status];

const NONE = -1;

/**
 * The words in play, as counts on edges, cut down in ways that keep the winner.
 *
 * A word from a to b and one from b to a cancel: whoever wins without them answers either with the other. So
 * do two words from a to a. What is left is cut down further at each position by `reduce`.
 */
export class Board {
  readonly from: Int32Array;
  readonly to: Int32Array;
  readonly counts: Int32Array;
  /** Steps of inner loops, for the budget. */
  work = 0;

  /** After an open `reduce`: how many edges still matter, and the position's hash. */
  size = 0;
  readonly hash: Hash;
  /** After an open `reduce`: the number of different moves from each letter that can be reached. */
  readonly choices: Int32Array;

  /** Every edge. Those that matter at a position come first, so that a search undoes a cut by recalling `size`. */
  private readonly order: Int32Array;
  private readonly edgeAt = new Map<number, number>();
  private readonly status: Uint8Array;
  private readonly loops: Int32Array;
  private readonly isReached: Uint8Array;
  private readonly queue: Int32Array;
  /** Linked lists of the edges out of and into each letter, loops aside. */
  private readonly firstOut: Int32Array;
  private readonly nextOut: Int32Array;
  private readonly firstIn: Int32Array;
  private readonly nextIn: Int32Array;

  constructor({ letters, links }: Graph) {
    const words = new Map(links.map(({ from, to, count }) => [pairKey(from, to), count]));
    const edges = links.map(({ from, to, count }) => {
      const back = words.get(pairKey(to, from)) ?? 0;
      return { from, to, count: from === to ? count % 2 : Math.max(0, count - back) };
    });
    for (const [edge, { from, to }] of edges.entries()) this.edgeAt.set(pairKey(from, to), edge);
    this.from = Int32Array.from(edges, (edge) => edge.from);
    this.to = Int32Array.from(edges, (edge) => edge.to);
    this.counts = Int32Array.from(edges, (edge) => edge.count);
    this.hash = new Hash(letters, edges.length);
    this.order = Int32Array.from(edges.keys());
    this.nextOut = new Int32Array(edges.length);
    this.nextIn = new Int32Array(edges.length);
    this.choices = new Int32Array(letters);
    this.status = new Uint8Array(letters);
    this.loops = new Int32Array(letters);
    this.isReached = new Uint8Array(letters);
    this.queue = new Int32Array(letters);
    this.firstOut = new Int32Array(letters);
    this.firstIn = new Int32Array(letters);
  }

  /** Plays any word of a link, even a cancelled one, whose partner then comes back. Returns the undo. */
  play(link: number): () => void {
    const { counts } = this;
    const isCancelled = counts[link] === 0;
    const edge = isCancelled ? (this.edgeAt.get(pairKey(this.to[link], this.from[link])) as number) : link;
    const change = isCancelled ? 1 : -1;
    counts[edge] += change;
    return () => {
      counts[edge] -= change;
    };
  }

  /** Settles the position if it can, and otherwise keeps only those of the first `size` edges that matter. */
  reduce(letter: number, size: number): Status {
    this.work += size + (this.status.length >> 2);
    this.link(size);
    this.propagate(letter);
    if (this.status[letter] !== Status.open) return this.status[letter] as Status;
    this.reach(letter);
    this.trim(letter, size);
    return Status.open;
  }

  /** The edges worth playing from the letter of the last `reduce`. */
  movesFrom(letter: number): number[] {
    const moves = this.loops[letter] === NONE ? [] : [this.loops[letter]];
    for (let edge = this.firstOut[letter]; edge !== NONE; edge = this.nextOut[edge])
      if (this.status[this.to[edge]] === Status.open) moves.push(edge);
    return moves;
  }

  private link(size: number): void {
    const { order, from, to, counts, choices, loops, firstOut, nextOut, firstIn, nextIn } = this;
    choices.fill(0);
    loops.fill(NONE);
    firstOut.fill(NONE);
    firstIn.fill(NONE);
    for (let i = 0; i < size; i++) {
      const edge = order[i];
      if (counts[edge] === 0) continue;
      const a = from[edge];
      const b = to[edge];
      if (a === b) {
        loops[a] = edge;
        continue;
      }
      choices[a]++;
      nextOut[edge] = firstOut[a];
      firstOut[a] = edge;
      nextIn[edge] = firstIn[b];
      firstIn[b] = edge;
    }
  }

  /**
   * A letter with a word to a losing letter wins. One whose words all go to winning letters loses, unless it
   * has a loop, which hands that fate to the other player.
   */
  private propagate(letter: number): void {
    const { status, choices, loops, queue, from, firstIn, nextIn } = this;
    let end = 0;
    for (let a = 0; a < status.length; a++) {
      status[a] = choices[a] > 0 ? Status.open : loops[a] === NONE ? Status.losing : Status.winning;
      if (choices[a] === 0) queue[end++] = a;
    }
    for (let i = 0; i < end && status[letter] === Status.open; i++) {
      const isLosing = status[queue[i]] === Status.losing;
      for (let edge = firstIn[queue[i]]; edge !== NONE; edge = nextIn[edge]) {
        const a = from[edge];
        if (status[a] !== Status.open || (!isLosing && --choices[a] > 0)) continue;
        status[a] = isLosing || loops[a] !== NONE ? Status.winning : Status.losing;
        queue[end++] = a;
      }
    }
  }

  private reach(letter: number): void {
    const { status, isReached, queue, to, firstOut, nextOut } = this;
    isReached.fill(0);
    isReached[letter] = 1;
    queue[0] = letter;
    for (let i = 0, end = 1; i < end; i++) {
      if (this.loops[queue[i]] !== NONE) this.choices[queue[i]]++;
      for (let edge = firstOut[queue[i]]; edge !== NONE; edge = nextOut[edge]) {
        const b = to[edge];
        if (isReached[b] || status[b] !== Status.open) continue;
        isReached[b] = 1;
        queue[end++] = b;
      }
    }
  }

  private trim(letter: number, size: number): void {
    const { order, from, to, counts, isReached, hash } = this;
    let kept = 0;
    hash.set(0, 0);
    hash.toggleLetter(letter);
    for (let i = 0; i < size; i++) {
      const edge = order[i];
      if (counts[edge] === 0 || !isReached[from[edge]] || !isReached[to[edge]]) continue;
      order[i] = order[kept];
      order[kept++] = edge;
      hash.toggleEdge(edge, counts[edge]);
    }
    this.size = kept;
  }
}
