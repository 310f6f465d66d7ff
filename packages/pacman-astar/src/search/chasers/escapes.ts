import { withRoom } from "@karakuri/runtime";
import { type Board, MOVES, WALL } from "../state/board.ts";
import { cellOfChaser, type Threats } from "../state/threats.ts";

/** Pac-Man has shaken off a chaser once it is this many steps away. */
const CLEAR = 8;
const SIDE = 2 * CLEAR - 1;
/** Stands for this many steps or more, and for never. */
export const NO_ESCAPE = 40;
/** A pending pair is its place in the table, then the places that its moves lead to. */
const PAIR_WORDS = 1 + MOVES;

/**
 * How many steps Pac-Man needs to shake off one chaser, were it the only enemy.
 *
 * Distance alone misleads. A chaser one step ahead is harmless. One that is a step behind follows for ever, so
 * he can never again wait or leave a dead end, and a beam would learn that only hundreds of steps later.
 */
export class Escapes {
  private readonly board: Board;
  private readonly threats: Threats;
  /** By chaser, then by Pac-Man's offset from it. Place 0 stands for every pair that is clear. */
  private readonly table: Uint8Array;
  /** For each cell, `y * SIDE + x`. */
  private readonly positions: Int32Array;

  constructor(board: Board, threats: Threats) {
    this.board = board;
    this.threats = threats;
    this.table = new Uint8Array(1 + threats.chaserCodes * SIDE * SIDE);
    this.positions = Int32Array.from(board.y, (y, cell) => y * SIDE + board.x[cell]);
    this.solve(this.listPairs());
  }

  steps(chaser: number, cell: number): number {
    return this.table[this.placeOf(chaser, cell)];
  }

  private placeOf(chaser: number, cell: number): number {
    const at = cellOfChaser(chaser);
    if (this.board.distance(cell, at) >= CLEAR) return 0;
    return 1 + chaser * SIDE * SIDE + ((SIDE * SIDE) >> 1) + this.positions[cell] - this.positions[at];
  }

  private listPairs(): Int32Array {
    const { board, threats } = this;
    let pairs = new Int32Array(0);
    let end = 0;
    for (let at = 0; at < board.cellCount; at++) {
      const chasers = threats.chasersOn(at);
      for (let cell = 0; cell < board.cellCount && chasers.length > 0; cell++) {
        if (cell === at || board.distance(at, cell) >= CLEAR) continue;
        pairs = withRoom(pairs, end + chasers.length * PAIR_WORDS);
        for (const chaser of chasers) end = this.addPair(pairs, end, chaser, cell);
      }
    }
    return pairs.subarray(0, end);
  }

  private addPair(pairs: Int32Array, offset: number, chaser: number, cell: number): number {
    const place = this.placeOf(chaser, cell);
    const moved = this.threats.moveChaser(chaser, cell);
    const fatal = this.threats.fatalMoves(cell, cellOfChaser(chaser), cellOfChaser(moved));
    this.table[place] = NO_ESCAPE;
    pairs[offset] = place;
    for (let move = 0; move < MOVES; move++) {
      const next = this.board.neighbours[cell * MOVES + move];
      // A move that cannot be made leads back to the pair itself, which never helps.
      pairs[offset + 1 + move] = next === WALL || fatal & (1 << move) ? place : this.placeOf(moved, next);
    }
    return offset + PAIR_WORDS;
  }

  /** Round `steps` settles the pairs that have a move to a pair settled in the round before. */
  private solve(pairs: Int32Array): void {
    const { table } = this;
    for (let steps = 1, end = pairs.length; steps < NO_ESCAPE; steps++) {
      let kept = 0;
      for (let pair = 0; pair < end; pair += PAIR_WORDS) {
        let move = 0;
        while (move < MOVES && table[pairs[pair + 1 + move]] >= steps) move++;
        if (move < MOVES) table[pairs[pair]] = steps;
        else for (let i = 0; i < PAIR_WORDS; i++) pairs[kept++] = pairs[pair + i];
      }
      if (kept === end) return;
      end = kept;
    }
  }
}
