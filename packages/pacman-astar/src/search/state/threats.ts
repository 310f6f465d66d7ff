import { type Enemy, isChaser, moveEnemy, startingEnemies } from "../../enemies.ts";
import { DOWN, exitsOf, opposite, STAY } from "../../maze.ts";
import { type Board, MOVES, WALL } from "./board.ts";

/** A chaser is one number: its cell, then three bits of heading, then a bit that is set for H. */
const CELL_SHIFT = 4;
/** All that a chaser sees of Pac-Man is the signs of dx and dy. */
const BEARINGS = 9;
const UNKNOWN = -1;

export function cellOfChaser(chaser: number): number {
  return chaser >> CELL_SHIFT;
}

function kindOfChaser(chaser: number): "V" | "H" {
  return chaser & 1 ? "H" : "V";
}

/**
 * The enemies' moves as tables. Patrols ignore Pac-Man, so the moves they forbid are listed ahead for each
 * step. Chasers depend on his route, so a search carries them in its states.
 */
export class Threats {
  /** The chasers at the start. */
  readonly chasers: number[];
  /** The numbers that stand for chasers are below this. */
  readonly chaserCodes: number;
  /** For each step, the first one at which the patrols stood just as they do then. */
  readonly phases: Uint16Array;
  private readonly board: Board;
  /** At `phase * cellCount + cell`: a bit for each move that meets a wall or a patrol. */
  private readonly forbidden: Uint8Array;
  private readonly chaserMoves: Int32Array;

  constructor(board: Board) {
    const { maze, cellCount } = board;
    const enemies = startingEnemies(maze).filter(({ square }) => board.cellAt(square) !== WALL);
    this.board = board;
    this.chasers = enemies.filter(isChaser).map((enemy) => this.pack(enemy));
    this.chaserCodes = this.chasers.length > 0 ? cellCount << CELL_SHIFT : 0;
    this.chaserMoves = new Int32Array(this.chaserCodes * BEARINGS).fill(UNKNOWN);
    this.phases = new Uint16Array(maze.maxSteps + 1);
    this.forbidden = new Uint8Array(this.phases.length * cellCount);
    this.followPatrols(enemies.filter((enemy) => !isChaser(enemy)));
  }

  /**
   * Moves, in place, the chasers that start at `chasers[offset]`, and gives a bit for each move that Pac-Man
   * survives from `cell` at step `time`.
   */
  advance(time: number, cell: number, chasers: Int32Array, offset: number): number {
    const forbidden = this.forbidden[this.phases[time] * this.board.cellCount + cell];
    return ~(forbidden | this.pursue(cell, chasers, offset)) & ((1 << MOVES) - 1);
  }

  /** Moves the chasers as `advance` does, and gives a bit for each move on which they catch Pac-Man. */
  pursue(cell: number, chasers: Int32Array, offset: number): number {
    let fatal = 0;
    for (let i = offset, end = offset + this.chasers.length; i < end; i++) {
      const from = cellOfChaser(chasers[i]);
      chasers[i] = this.moveChaser(chasers[i], cell);
      fatal |= this.fatalMoves(cell, from, cellOfChaser(chasers[i]));
    }
    return fatal;
  }

  /** A chaser after one step, with Pac-Man on `cell`. */
  moveChaser(chaser: number, cell: number): number {
    const { x, y } = this.board;
    const from = cellOfChaser(chaser);
    const entry = chaser * BEARINGS + 3 * (sign(x[cell] - x[from]) + 1) + sign(y[cell] - y[from]) + 1;
    if (this.chaserMoves[entry] === UNKNOWN) this.chaserMoves[entry] = this.chase(chaser, cell);
    return this.chaserMoves[entry];
  }

  /** The moves out of `cell` that meet an enemy, or swap with it, as it goes from one cell to another. */
  fatalMoves(cell: number, from: number, to: number): number {
    const { board } = this;
    if (to === cell) return (1 << STAY) | (1 << board.moveTowards(cell, from));
    return board.distance(cell, to) === 1 ? 1 << board.moveTowards(cell, to) : 0;
  }

  /** Every way that one of this map's chasers can stand on a cell, once it has moved. */
  chasersOn(cell: number): number[] {
    const square = this.board.squares[cell];
    const headings = exitsOf(this.board.maze, square).map(opposite);
    const kinds = new Set(this.chasers.map(kindOfChaser));
    const ways = [...kinds].flatMap((kind) =>
      headings.map((heading) => this.pack({ kind, square, heading, turnsLeft: false })),
    );
    return [...new Set(ways)];
  }

  private pack({ kind, square, heading }: Enemy): number {
    const cell = this.board.cellAt(square);
    // The heading matters only in a corridor. Forgetting it elsewhere makes more states equal.
    const kept = heading === STAY || this.board.degree[cell] === 2 ? heading : DOWN;
    return (cell << CELL_SHIFT) | (kept << 1) | Number(kind === "H");
  }

  private chase(chaser: number, pacman: number): number {
    const { maze, squares } = this.board;
    const square = squares[cellOfChaser(chaser)];
    const enemy: Enemy = { kind: kindOfChaser(chaser), square, heading: (chaser >> 1) & 7, turnsLeft: false };
    return this.pack(moveEnemy(maze, enemy, squares[pacman]));
  }

  private followPatrols(start: Enemy[]): void {
    const { board, phases } = this;
    const walls = Uint8Array.from(board.squares, (_, cell) => this.wallMoves(cell));
    const firstSeen = new Map<string, number>();
    let patrols = start;
    let period = 0;
    for (let time = 0; time < phases.length; time++) {
      if (period === 0) {
        const layout = patrols
          .map(({ square, heading, turnsLeft }) => `${square} ${heading} ${turnsLeft}`)
          .join();
        period = time - (firstSeen.get(layout) ?? time);
        firstSeen.set(layout, time);
      }
      phases[time] = period === 0 ? time : phases[time - period];
      if (period > 0) continue;
      patrols = patrols.map((patrol) => moveEnemy(board.maze, patrol, board.maze.start));
      this.forbidden.set(walls, time * board.cellCount);
      for (const patrol of patrols) this.forbidAround(time, patrol);
    }
  }

  private wallMoves(cell: number): number {
    const neighbours = this.board.neighbours.subarray(cell * MOVES, (cell + 1) * MOVES);
    return neighbours.reduce((moves, next, move) => (next === WALL ? moves | (1 << move) : moves), 0);
  }

  /** Forbids the moves that would meet a patrol that has just moved. */
  private forbidAround(time: number, { square, heading }: Enemy): void {
    const { neighbours, cellCount } = this.board;
    const to = this.board.cellAt(square);
    const from = neighbours[to * MOVES + opposite(heading)];
    for (const cell of neighbours.subarray(to * MOVES, (to + 1) * MOVES)) {
      if (cell !== WALL) this.forbidden[time * cellCount + cell] |= this.fatalMoves(cell, from, to);
    }
  }
}

/** Unlike `Math.sign`, this stays in integers. */
function sign(value: number): number {
  return (value >> 31) | (-value >>> 31);
}
