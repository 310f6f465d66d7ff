import { STAY } from "../../maze.ts";
import { type Board, MOVES, WALL } from "../state/board.ts";

/** For each cell, the dots of the full map in order of distance. A list is made when first asked for. */
export class NearbyDots {
  private readonly board: Board;
  private readonly lists: (Uint16Array | undefined)[];

  constructor(board: Board) {
    this.board = board;
    this.lists = Array.from({ length: board.cellCount }, () => undefined);
  }

  /** The dots, nearest first, without any on the cell itself. */
  around(cell: number): Uint16Array {
    this.lists[cell] ??= this.list(cell);
    return this.lists[cell];
  }

  private list(source: number): Uint16Array {
    const { neighbours, cellCount, dotCount } = this.board;
    const seen = new Uint8Array(cellCount);
    const queue = new Uint16Array(cellCount);
    const dots = new Uint16Array(source < dotCount ? dotCount - 1 : dotCount);
    queue[0] = source;
    seen[source] = 1;
    for (let head = 0, tail = 1, found = 0; found < dots.length; head++) {
      for (let move = 0; move < STAY; move++) {
        const next = neighbours[queue[head] * MOVES + move];
        if (next === WALL || seen[next]) continue;
        seen[next] = 1;
        queue[tail++] = next;
        if (next < dotCount) dots[found++] = next;
      }
    }
    return dots;
  }
}
