import { STAY } from "../../maze.ts";
import { lowestBit } from "../state/bits.ts";
import { type Board, MOVES, WALL } from "../state/board.ts";

const ABSENT = -1;

/**
 * Measures a minimum spanning tree over groups of cells, by maze distance. All the groups grow at once, breadth
 * first, so they meet in order of distance and Kruskal's algorithm needs no sorting (Mehlhorn, 1988).
 */
export class SpanningForest {
  /** Cells visited so far, as a measure of work. */
  work = 0;
  private readonly board: Board;
  private readonly neighbours: Int16Array;
  /** A union-find forest over the cells that are in a group. */
  private readonly parents: Int16Array;
  private readonly cells: Int16Array;
  private size = 0;
  private groups = 0;

  /** @param neighbours Like the board's, perhaps with more walls. Groups with no way between stay apart. */
  constructor(board: Board, neighbours: Int16Array) {
    this.board = board;
    this.neighbours = neighbours;
    this.parents = new Int16Array(board.cellCount).fill(ABSENT);
    this.cells = new Int16Array(board.cellCount);
  }

  /** Makes a cell a group, unless it is in one. */
  add(cell: number): void {
    if (this.parents[cell] !== ABSENT) return;
    this.parents[cell] = cell;
    this.cells[this.size++] = cell;
    this.groups++;
  }

  addDots(dots: Int32Array): void {
    for (let word = 0; word < this.board.dotWords; word++) {
      for (let bits = dots[word]; bits !== 0; bits &= bits - 1) this.add(32 * word + lowestBit(bits));
    }
  }

  /** Puts two cells in one group, at no cost. */
  link(a: number, b: number): void {
    this.add(a);
    this.add(b);
    this.merge(a, b);
  }

  /** The length of the paths that join the groups. It leaves the forest empty. */
  measure(): number {
    let length = 0;
    for (let first = 0, depth = 0; first < this.size && this.groups > 1; depth++) {
      const end = this.size;
      length += (2 * depth + 1) * this.mergeTouching(first, end);
      if (this.groups > 1) length += (2 * depth + 2) * this.spread(first, end);
      first = end;
    }
    for (let i = 0; i < this.size; i++) this.parents[this.cells[i]] = ABSENT;
    this.work += this.size;
    this.size = 0;
    this.groups = 0;
    return length;
  }

  /** Merges the groups whose newest cells are side by side, and counts the merges. */
  private mergeTouching(first: number, end: number): number {
    const { neighbours, parents, cells, groups } = this;
    for (let i = end - 1; i >= first && this.groups > 1; i--) {
      const cell = cells[i];
      for (let move = 0; move < STAY; move++) {
        const next = neighbours[cell * MOVES + move];
        if (next !== WALL && parents[next] !== ABSENT && parents[next] !== parents[cell])
          this.merge(cell, next);
      }
    }
    return groups - this.groups;
  }

  /** Grows each group by a step, merges those that claim the same cell, and counts the merges. */
  private spread(first: number, end: number): number {
    const { neighbours, parents, cells, groups } = this;
    for (let i = first; i < end; i++) {
      const cell = cells[i];
      for (let move = 0; move < STAY; move++) {
        const next = neighbours[cell * MOVES + move];
        if (next === WALL) continue;
        if (parents[next] === ABSENT) {
          parents[next] = parents[cell];
          cells[this.size++] = next;
        } else if (parents[next] !== parents[cell]) this.merge(cell, next);
      }
    }
    return groups - this.groups;
  }

  private merge(a: number, b: number): void {
    const rootA = this.find(a);
    const rootB = this.find(b);
    if (rootA === rootB) return;
    this.parents[Math.max(rootA, rootB)] = Math.min(rootA, rootB);
    this.groups--;
  }

  private find(cell: number): number {
    const { parents } = this;
    let root = cell;
    while (parents[root] !== root) {
      parents[root] = parents[parents[root]];
      root = parents[root];
    }
    parents[cell] = root;
    return root;
  }
}
