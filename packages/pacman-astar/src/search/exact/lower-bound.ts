import { opposite, STAY } from "../../maze.ts";
import { hasBit } from "../state/bits.ts";
import { type Board, MOVES, WALL } from "../state/board.ts";
import { SpanningForest } from "./spanning-forest.ts";

/** A passage whose loss would cut the maze in two. `inner` is its end farther from the start. */
interface Bridge {
  outer: number;
  inner: number;
}

/**
 * The fewest steps that could eat a set of dots, were there no enemies.
 *
 * Cutting the bridges leaves rooms that form a tree. A bridge with dots beyond it is crossed twice, but for
 * those on the way to where the route ends. Inside a room, the route passes each dot and each such bridge, so
 * it is no shorter than their spanning tree.
 */
export class LowerBound {
  private readonly board: Board;
  private readonly forest: SpanningForest;
  /** Room 0 holds the start. Room `r` hangs by `bridges[r - 1]` from a room of a lower number. */
  private readonly roomOf: Int16Array;
  private readonly bridges: Bridge[] = [];
  /** For each room: the dots in and under it. */
  private readonly dotsUnder: Int16Array;
  /** For each room: the bridges between it and Pac-Man. */
  private readonly depth: Int16Array;

  constructor(board: Board) {
    const neighbours = withoutBridges(board);
    this.board = board;
    this.forest = new SpanningForest(board, neighbours);
    this.roomOf = new Int16Array(board.cellCount).fill(-1);
    this.numberRooms(neighbours);
    this.dotsUnder = new Int16Array(this.bridges.length + 1);
    this.depth = new Int16Array(this.bridges.length + 1);
  }

  get work(): number {
    return this.forest.work;
  }

  steps(cell: number, dots: Int32Array): number {
    this.forest.add(cell);
    this.forest.addDots(dots);
    return (this.bridges.length > 0 ? this.crossings(cell, dots) : 0) + this.forest.measure();
  }

  /** Counts the crossings of bridges, and adds the ends of those bridges to the forest. */
  private crossings(cell: number, dots: Int32Array): number {
    const { bridges, roomOf, dotsUnder, depth, forest } = this;
    this.countDots(dots);
    depth.fill(-1);
    let room = roomOf[cell];
    for (depth[room] = 0; room > 0; room = this.parentOf(room)) depth[this.parentOf(room)] = depth[room] + 1;
    let needed = 0;
    let deepest = 0;
    for (room = 1; room <= bridges.length; room++) {
      const abovePacman = depth[room] >= 0;
      if (!abovePacman) depth[room] = depth[this.parentOf(room)] + 1;
      if (dotsUnder[room] === (abovePacman ? dotsUnder[0] : 0)) continue;
      needed++;
      deepest = Math.max(deepest, depth[room] + Number(abovePacman));
      forest.add(bridges[room - 1].outer);
      forest.add(bridges[room - 1].inner);
    }
    return 2 * needed - deepest;
  }

  private countDots(dots: Int32Array): void {
    const { roomOf, dotsUnder } = this;
    dotsUnder.fill(0);
    for (let dot = 0; dot < this.board.dotCount; dot++) dotsUnder[roomOf[dot]] += Number(hasBit(dots, dot));
    for (let room = this.bridges.length; room > 0; room--) dotsUnder[this.parentOf(room)] += dotsUnder[room];
  }

  private parentOf(room: number): number {
    return this.roomOf[this.bridges[room - 1].outer];
  }

  private numberRooms(withinRooms: Int16Array): void {
    const { board, roomOf, bridges } = this;
    const queue = [board.start];
    roomOf[board.start] = 0;
    for (const cell of queue) {
      for (let link = cell * MOVES; link < cell * MOVES + STAY; link++) {
        const next = board.neighbours[link];
        if (next === WALL || roomOf[next] >= 0) continue;
        roomOf[next] = withinRooms[link] === WALL ? bridges.push({ outer: cell, inner: next }) : roomOf[cell];
        queue.push(next);
      }
    }
  }
}

/** The board's neighbours, with a wall across each bridge, by Tarjan's depth-first search. */
function withoutBridges(board: Board): Int16Array {
  const neighbours = board.neighbours.slice();
  const depths = new Int16Array(board.cellCount).fill(-1);
  /** Gives the least depth that can be reached from `cell` without going back to `parent`. */
  const visit = (cell: number, parent: number, depth: number): number => {
    depths[cell] = depth;
    let highest = depth;
    for (let move = 0; move < STAY; move++) {
      const next = neighbours[cell * MOVES + move];
      if (next === WALL || next === parent) continue;
      const reach = depths[next] < 0 ? visit(next, cell, depth + 1) : depths[next];
      highest = Math.min(highest, reach);
      if (reach <= depth || depths[next] !== depth + 1) continue;
      neighbours[cell * MOVES + move] = WALL;
      neighbours[next * MOVES + opposite(move)] = WALL;
    }
    return highest;
  };
  visit(board.start, WALL, 0);
  return neighbours;
}
