import { GrowingList } from "@karakuri/runtime";
import { forEachRun, type Grid, type Point } from "@karakuri/voxel";

// A cell is 0 when Void. Otherwise its low bits are a link: a direction from 1 to 6, or LOOSE.
const LINK = 0b111;
const DOWN = 1;
const DIRECTIONS = 6;
const LOOSE = 7;
/** Reached by the search under way. */
const SEEN = 0b1000;
/** Its links are known to reach the floor, and all on the way are SOUND too. So is the layer under the floor. */
const SOUND = 0b10000;

/** Directions 1 to 6 are -y, -z, -x, +x, +z, +y, so that opposite ones add up to this. */
const OPPOSITES = 7;

/**
 * The voxels of a run, with groundedness kept up under both filling and voiding.
 *
 * Every Full voxel links to a Full neighbour, downwards if it can, and the links form a forest. A tree's root
 * is the floor or a loose voxel. Filling adds a leaf; voiding makes the voxel's children loose. So all is
 * grounded when nothing is loose, and `settle` searches only from loose voxels, and only as far as the nearest
 * voxel whose links still reach the floor. It visits no voxel twice, and remembers the ways to the floor that it
 * has walked until one is cut.
 *
 * The cube is padded by one cell on each side, so that neighbours need no bounds check.
 */
export class Matter {
  /** How far apart neighbours along x, y and z lie in `cells`. */
  readonly strides: Int32Array;
  readonly cells: Uint8Array;
  private readonly steps: Int32Array;
  /** May hold voxels that have since been linked or voided. */
  private readonly loose = new GrowingList(Int32Array);
  /** The voxels that the search under way has reached. */
  private readonly marked = new GrowingList(Int32Array);
  private readonly frontier = new GrowingList(Int32Array);
  private count = 0;

  constructor(source: Grid) {
    const side = source.resolution + 2;
    this.strides = Int32Array.of(side * side, side, 1);
    this.steps = Int32Array.of(0, -side, -1, -side * side, side * side, 1, side);
    this.cells = new Uint8Array(side ** 3);
    for (let x = 0; x < side; x++) this.cells.fill(SOUND | DOWN, x * side * side, x * side * side + side);
    forEachRun(source, (x, y, z, length) => {
      for (let cell = this.cellAt(x, y, z), end = cell + length; cell < end; cell++) this.fill(cell);
    });
  }

  cellAt(x: number, y: number, z: number): number {
    return (x + 1) * this.strides[0] + (y + 1) * this.strides[1] + z + 1;
  }

  pointOf(cell: number): Point {
    const side = this.strides[1];
    return [Math.floor(cell / (side * side)) - 1, (Math.floor(cell / side) % side) - 1, (cell % side) - 1];
  }

  /** Returns whether the voxel changed. */
  fill(cell: number): boolean {
    const { cells, steps } = this;
    if (cells[cell] !== 0) return false;
    let link = DOWN;
    while (link < LOOSE && cells[cell + steps[link]] === 0) link++;
    cells[cell] = link;
    if (link === LOOSE) this.loose.push(cell);
    this.count++;
    return true;
  }

  /** Returns whether the voxel changed. */
  clear(cell: number): boolean {
    const { cells, steps } = this;
    if (cells[cell] === 0) return false;
    cells[cell] = 0;
    for (let direction = 1; direction <= DIRECTIONS; direction++) {
      const neighbour = cell + steps[direction];
      const state = cells[neighbour];
      if ((state & LINK) !== OPPOSITES - direction) continue;
      if (state & SOUND) this.doubtDescendants(neighbour);
      cells[neighbour] = LOOSE;
      this.loose.push(neighbour);
    }
    this.count--;
    return true;
  }

  /** Returns a voxel that is not grounded, or -1 if all are. After a failure only `isAdrift` may be asked. */
  settle(): number {
    const { cells, loose } = this;
    for (let i = 0; i < loose.length; i++) {
      const cell = loose.items[i];
      if (cells[cell] !== LOOSE) continue;
      const anchor = this.findAnchor(cell);
      if (anchor < 0) return cell;
      this.linkSeenTo(anchor);
    }
    loose.length = 0;
    return -1;
  }

  /** Whether a voxel belongs to the floating part that `settle` found. */
  isAdrift(cell: number): boolean {
    return (this.cells[cell] & SEEN) !== 0;
  }

  /** The first voxel that is Full in only one of this and the target, if any. */
  findDifference(target: Grid): Point | undefined {
    let missing = false;
    let count = 0;
    forEachRun(target, (x, y, z, length) => {
      for (let cell = this.cellAt(x, y, z), end = cell + length; cell < end; cell++) {
        if (this.cells[cell] === 0) missing = true;
      }
      count += length;
    });
    return missing || count !== this.count ? this.scanForDifference(target) : undefined;
  }

  private scanForDifference({ resolution, cells }: Grid): Point | undefined {
    for (let x = 0, i = 0; x < resolution; x++) {
      for (let y = 0; y < resolution; y++) {
        for (let z = 0; z < resolution; z++, i++) {
          if ((this.cells[this.cellAt(x, y, z)] === 0) !== (cells[i] === 0)) return [x, y, z];
        }
      }
    }
    return undefined;
  }

  /** Takes SOUND off all that hangs from a voxel. It costs no more than putting it on did. */
  private doubtDescendants(root: number): void {
    const { cells, steps, frontier } = this;
    frontier.length = 0;
    frontier.push(root);
    while (frontier.length > 0) {
      const cell = frontier.items[--frontier.length];
      for (let direction = 1; direction <= DIRECTIONS; direction++) {
        const neighbour = cell + steps[direction];
        if (cells[neighbour] !== (SOUND | (OPPOSITES - direction))) continue;
        cells[neighbour] &= LINK;
        frontier.push(neighbour);
      }
    }
  }

  /** Searches breadth first from a loose voxel for a grounded one that touches what has been seen. */
  private findAnchor(start: number): number {
    const { cells, steps, marked } = this;
    let next = 0;
    marked.length = 0;
    cells[start] |= SEEN;
    marked.push(start);
    while (next < marked.length) {
      const cell = marked.items[next++];
      for (let direction = 1; direction <= DIRECTIONS; direction++) {
        const neighbour = cell + steps[direction];
        const state = cells[neighbour];
        if (state !== 0 && (state & SEEN) === 0 && this.followLinks(neighbour)) return neighbour;
      }
    }
    return -1;
  }

  /** Returns whether the links from a voxel reach the floor. Marks them SOUND if so, and SEEN if not. */
  private followLinks(start: number): boolean {
    const { cells, steps, marked } = this;
    const first = marked.length;
    let cell = start;
    while ((cells[cell] & (SEEN | SOUND)) === 0) {
      const link = cells[cell];
      cells[cell] = link | SEEN;
      marked.push(cell);
      if (link === LOOSE) return false;
      cell += steps[link];
    }
    if ((cells[cell] & SOUND) === 0) return false;
    for (let i = first; i < marked.length; i++) cells[marked.items[i]] ^= SEEN | SOUND;
    return true;
  }

  /** Hangs all that the search has seen from a grounded voxel, by shortest paths. */
  private linkSeenTo(anchor: number): void {
    const { cells, steps, frontier } = this;
    frontier.length = 0;
    frontier.push(anchor);
    for (let next = 0; next < frontier.length; next++) {
      const cell = frontier.items[next];
      for (let direction = 1; direction <= DIRECTIONS; direction++) {
        const neighbour = cell + steps[direction];
        if ((cells[neighbour] & SEEN) === 0) continue;
        cells[neighbour] = SOUND | (OPPOSITES - direction);
        frontier.push(neighbour);
      }
    }
  }
}
