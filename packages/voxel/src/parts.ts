import { cellIndex, forEachRun, type Grid } from "./grid.ts";

/** The Full voxels, grouped into parts that hold together face to face. */
export interface Parts {
  count: number;
  /** Laid out like `cells`: 0 for Void, or the voxel's part from 1 to `count`. */
  labels: Int32Array;
}

/** Sets of the numbers from 0, each named by its least member. */
export class DisjointSets {
  private readonly parents: number[];

  constructor(size: number) {
    this.parents = Array.from({ length: size }, (_, i) => i);
  }

  /** Adds a set of one, and returns its member. */
  add(): number {
    return this.parents.push(this.parents.length) - 1;
  }

  find(member: number): number {
    const { parents } = this;
    let root = member;
    while (parents[root] !== root) {
      parents[root] = parents[parents[root]];
      root = parents[root];
    }
    return root;
  }

  /** Returns whether they were apart. */
  join(a: number, b: number): boolean {
    const rootA = this.find(a);
    const rootB = this.find(b);
    this.parents[Math.max(rootA, rootB)] = Math.min(rootA, rootB);
    return rootA !== rootB;
  }
}

export function findParts(grid: Grid): Parts {
  const labels = new Int32Array(grid.cells.length);
  const runs = new DisjointSets(1);
  const joinAlong = (run: number, start: number, length: number): void => {
    for (let i = start, previous = 0; i < start + length; previous = labels[i++]) {
      if (labels[i] !== 0 && labels[i] !== previous) runs.join(run, labels[i]);
    }
  };
  forEachRun(grid, (x, y, z, length) => {
    const run = runs.add();
    const start = cellIndex(grid, x, y, z);
    labels.fill(run, start, start + length);
    if (x > 0) joinAlong(run, cellIndex(grid, x - 1, y, z), length);
    if (y > 0) joinAlong(run, cellIndex(grid, x, y - 1, z), length);
  });
  // A set is named by its first run, so that run has its part's number before any other asks for it.
  const partOfRun = [0];
  let count = 0;
  forEachRun(grid, (x, y, z, length) => {
    const start = cellIndex(grid, x, y, z);
    const run = labels[start];
    const root = runs.find(run);
    partOfRun[run] = root === run ? ++count : partOfRun[root];
    labels.fill(partOfRun[run], start, start + length);
  });
  return { count, labels };
}
