import { type Maze, pointOf, reachableSquares, STAY, squareAfter } from "../../maze.ts";

/** Four directions and staying. */
export const MOVES = 5;
export const WALL = -1;

/**
 * The part of a maze that Pac-Man can reach, as a graph in flat tables. The cells that start with a dot come
 * first, so a dot's number is its cell's.
 */
export class Board {
  readonly maze: Maze;
  readonly cellCount: number;
  readonly dotCount: number;
  /** The 32-bit words in a set of dots. */
  readonly dotWords: number;
  readonly start: number;
  readonly squares: number[];
  readonly x: Int16Array;
  readonly y: Int16Array;
  /** At `cell * MOVES + move`: where the move leads, or `WALL`. */
  readonly neighbours: Int16Array;
  readonly degree: Uint8Array;
  /** The dots at the tips of dead ends. */
  readonly deadEnds: number[];
  /** A made-up cell at no distance from any other. A route that may end anywhere ends there. */
  readonly anywhere: number;
  /** At `from * stride + to`. */
  readonly distances: Uint16Array;
  readonly stride: number;
  private readonly cellOfSquare: Map<number, number>;

  constructor(maze: Maze) {
    const reachable = reachableSquares(maze);
    const dots = maze.dots.filter((square) => reachable.has(square));
    this.maze = maze;
    this.squares = [...new Set([...dots, ...reachable])];
    this.cellOfSquare = new Map(this.squares.map((square, cell) => [square, cell]));
    this.x = Int16Array.from(this.squares, (square) => pointOf(maze, square).x);
    this.y = Int16Array.from(this.squares, (square) => pointOf(maze, square).y);
    this.cellCount = this.squares.length;
    this.dotCount = dots.length;
    this.dotWords = (dots.length + 31) >> 5;
    this.start = this.cellAt(maze.start);
    this.neighbours = new Int16Array(this.cellCount * MOVES);
    this.degree = new Uint8Array(this.cellCount);
    this.anywhere = this.cellCount;
    this.stride = this.cellCount + 1;
    this.distances = new Uint16Array(this.stride * this.stride);
    this.linkCells();
    this.deadEnds = [...dots.keys()].filter((dot) => this.degree[dot] === 1);
    this.measureDistances();
  }

  /** The cell on a square, or `WALL` if Pac-Man cannot get there. */
  cellAt(square: number): number {
    return this.cellOfSquare.get(square) ?? WALL;
  }

  distance(from: number, to: number): number {
    return this.distances[from * this.stride + to];
  }

  /** The first move of a shortest path between two different cells. */
  moveTowards(from: number, to: number): number {
    const { neighbours, distances } = this;
    const row = to * this.stride;
    const distance = distances[row + from];
    for (let move = 0; ; move++) {
      const next = neighbours[from * MOVES + move];
      if (next !== WALL && distances[row + next] < distance) return move;
    }
  }

  /** The score of a game that ends at step `time`. */
  score(time: number, dotsLeft: number): number {
    return dotsLeft === 0 ? this.scoreCeiling(time, 0, 0) : this.dotCount - dotsLeft;
  }

  /** The best score in sight at step `time`, if the `dotsLeft` dots take `steps` more steps. */
  scoreCeiling(time: number, dotsLeft: number, steps: number): number {
    const { maxSteps, dots } = this.maze;
    const spare = maxSteps - time - steps;
    if (spare >= 0) return this.dotCount + (this.dotCount === dots.length ? spare : 0);
    return this.dotCount - Math.max(1, dotsLeft - (maxSteps - time));
  }

  private linkCells(): void {
    for (const [cell, square] of this.squares.entries()) {
      for (let move = 0; move < MOVES; move++) {
        const next = this.cellAt(squareAfter(this.maze, square, move));
        this.neighbours[cell * MOVES + move] = next;
        if (move !== STAY && next !== WALL) this.degree[cell]++;
      }
    }
  }

  private measureDistances(): void {
    const { cellCount, neighbours, distances, stride } = this;
    const queue = new Int16Array(cellCount);
    for (let source = 0; source < cellCount; source++) {
      const row = source * stride;
      queue[0] = source;
      for (let head = 0, tail = 1; head < tail; head++) {
        const cell = queue[head];
        for (let move = 0; move < STAY; move++) {
          const next = neighbours[cell * MOVES + move];
          if (next === WALL || next === source || distances[row + next] > 0) continue;
          distances[row + next] = distances[row + cell] + 1;
          queue[tail++] = next;
        }
      }
    }
  }
}
