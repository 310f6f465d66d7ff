import { mix, scramble } from "../state/bits.ts";
import { type Board, MOVES, WALL } from "../state/board.ts";
import { KeyTable } from "../state/key-table.ts";
import type { Threats } from "../state/threats.ts";

/** The survival time from which Pac-Man can roam for ever, and any that is not known. */
export const FREE = 2 ** 20;
/** He roams freely among positions that all lead to each other, if there are this many for each cell. */
const HAVEN_PER_CELL = 1.5;
/** About 80 MB. */
const MAX_POSITIONS = 4_000_000;
/** The row of the first position. */
const START = 0;
/** Keeps a turn to tens of milliseconds. */
const MOVES_PER_TURN = 200_000;
const WORK_PER_LOOKUP = 12;

/** A position on the search's path, after the chasers have moved. */
interface Visit {
  cell: number;
  chasers: Int32Array;
  /** A bit for each move that is fatal or has been tried. */
  spent: number;
  /** The position's place among the open ones. */
  place: number;
}

/** Open positions that all lead to each other: the place of the first, and the best survival time on leaving them. */
interface Group {
  place: number;
  exit: number;
}

/**
 * The most positions that Pac-Man can pass through from a given one on, were there no patrols. A position is
 * his cell and those of all the chasers. He cannot eat more dots than that.
 *
 * On an open map a V and an H can pen him against a wall, where he eats at full speed for hundreds of steps
 * until a corner ends it. That draws a whole beam in, and the mistake lies far beyond its sight.
 *
 * This is Gabow's search for strongly connected components, run on demand and cut short at the first haven.
 */
export class Lookahead {
  work = 0;
  private readonly board: Board;
  private readonly threats: Threats;
  /** By a 64-bit hash of a position: its survival time, or while it is open the complement of its place. */
  private readonly table = new KeyTable(2, 1);
  private readonly path: Visit[] = [];
  /** The rows of the positions whose survival time is not yet known. They all lead to the end of the path. */
  private readonly open: number[] = [];
  private readonly groups: Group[] = [];
  private movesLeft = 0;

  constructor(board: Board, threats: Threats) {
    this.board = board;
    this.threats = threats;
    const chasers = Int32Array.from(threats.chasers);
    this.find(board.start, chasers, 0);
    this.enter(START, board.start, chasers);
  }

  /** The start's survival time. */
  get atStart(): number {
    return this.known(START);
  }

  /** Starts a turn. Goes on with any search that the last turn left unfinished, and tells whether that is done. */
  catchUp(): boolean {
    this.movesLeft = MOVES_PER_TURN;
    this.search();
    return this.path.length === 0;
  }

  /** The survival time of Pac-Man on `cell` with the chasers from `chasers[offset]` on, if this turn can tell. */
  of(cell: number, chasers: Int32Array, offset: number): number {
    const row = this.find(cell, chasers, offset);
    if (row === undefined) return FREE;
    if (this.table.get(row, 0) === 0 && this.path.length === 0) {
      this.enter(row, cell, chasers.slice(offset, offset + this.threats.chasers.length));
      this.search();
    }
    return this.known(row);
  }

  private known(row: number): number {
    const lookahead = this.table.get(row, 0);
    return lookahead > 0 ? lookahead : FREE;
  }

  private search(): void {
    for (; this.movesLeft > 0 && this.path.length > 0; this.movesLeft--) this.advance();
  }

  private find(cell: number, chasers: Int32Array, offset: number): number | undefined {
    const { table } = this;
    const count = this.threats.chasers.length;
    table.key[0] = cell;
    table.key[1] = 0;
    for (let i = offset; i < offset + count; i++) {
      table.key[0] += scramble(chasers[i]);
      table.key[1] += scramble(mix(scramble(chasers[i]), cell));
    }
    this.work += WORK_PER_LOOKUP + count;
    return table.size < MAX_POSITIONS ? table.intern() : table.find();
  }

  private enter(row: number, cell: number, chasers: Int32Array): void {
    const place = this.open.push(row) - 1;
    this.table.set(row, 0, ~place);
    this.groups.push({ place, exit: 0 });
    this.path.push({ cell, chasers, spent: this.threats.pursue(cell, chasers, 0), place });
  }

  /** Tries one more move from the end of the path, or steps back. */
  private advance(): void {
    const visit = this.path[this.path.length - 1];
    const move = 31 - Math.clz32(~visit.spent & ((1 << MOVES) - 1));
    if (move < 0) this.leave(visit);
    else this.tryMove(visit, move);
  }

  private tryMove(visit: Visit, move: number): void {
    visit.spent |= 1 << move;
    const next = this.board.neighbours[visit.cell * MOVES + move];
    if (next === WALL) return;
    const row = this.find(next, visit.chasers, 0);
    const lookahead = row === undefined ? FREE : this.table.get(row, 0);
    if (row === undefined || lookahead === FREE) this.release();
    else if (lookahead > 0) this.noteExit(lookahead);
    else if (lookahead < 0) this.closeLoop(~lookahead);
    else this.enter(row, next, visit.chasers.slice());
  }

  private noteExit(lookahead: number): void {
    const group = this.groups.at(-1);
    if (group) group.exit = Math.max(group.exit, lookahead);
  }

  /** Joins all the groups from the one that holds `place` on. */
  private closeLoop(place: number): void {
    const { groups } = this;
    while (groups[groups.length - 1].place > place) this.noteExit(groups.pop()?.exit ?? 0);
    const size = this.open.length - groups[groups.length - 1].place;
    if (size >= HAVEN_PER_CELL * this.board.cellCount) this.release();
  }

  private leave(visit: Visit): void {
    const { place, exit } = this.groups[this.groups.length - 1];
    this.path.pop();
    if (place !== visit.place) return;
    const lookahead = Math.min(FREE - 1, exit + this.open.length - place);
    this.settle(place, lookahead);
    this.groups.pop();
    this.noteExit(lookahead);
  }

  /** Ends the search on finding a way to a haven. */
  private release(): void {
    this.settle(0, FREE);
    this.path.length = 0;
    this.groups.length = 0;
  }

  private settle(from: number, lookahead: number): void {
    const { open, table } = this;
    while (open.length > from) table.set(open.pop() ?? 0, 0, lookahead);
  }
}
