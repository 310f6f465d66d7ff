/** V and H chase Pac-Man. L, R and J patrol and ignore him. */
export type EnemyKind = "V" | "H" | "L" | "R" | "J";

/** A checked map. A square is the number `y * width + x`. */
export interface Maze {
  /** The time limit, T. */
  maxSteps: number;
  width: number;
  /** The rows as in the file, with the actors' letters. */
  rows: string[];
  start: number;
  dots: number[];
  enemies: { kind: EnemyKind; square: number }[];
}

/** Directions are numbered in the enemies' default order. */
export const DOWN = 0;
export const LEFT = 1;
export const UP = 2;
export const RIGHT = 3;
export const STAY = 4;
const DIRECTIONS: readonly number[] = [DOWN, LEFT, UP, RIGHT];
/** The letter of each direction, and of `STAY`. */
export const MOVE_LETTERS = "jhkl.";

export function opposite(direction: number): number {
  return direction ^ 2;
}

export function pointOf({ width }: Maze, square: number): { x: number; y: number } {
  return { x: square % width, y: Math.floor(square / width) };
}

/** Names a square for a message, counting from 1. */
export function describeSquare(maze: Maze, square: number): string {
  const { x, y } = pointOf(maze, square);
  return `row ${y + 1}, column ${x + 1}`;
}

/** The square one move away, wall or not. */
export function squareAfter({ width }: Maze, square: number, move: number): number {
  if (move === STAY) return square;
  const stride = move === DOWN || move === UP ? width : 1;
  return move === DOWN || move === RIGHT ? square + stride : square - stride;
}

export function isOpen({ rows, width }: Maze, square: number): boolean {
  return rows[Math.floor(square / width)][square % width] !== "#";
}

/** The directions that lead out of a square, in the default order. */
export function exitsOf(maze: Maze, square: number): number[] {
  return DIRECTIONS.filter((direction) => isOpen(maze, squareAfter(maze, square, direction)));
}

/** The squares that Pac-Man can walk to, nearest first. */
export function reachableSquares(maze: Maze): Set<number> {
  const reached = new Set([maze.start]);
  for (const square of reached) {
    for (const direction of exitsOf(maze, square)) reached.add(squareAfter(maze, square, direction));
  }
  return reached;
}

export function unreachableDots(maze: Maze): number[] {
  const reachable = reachableSquares(maze);
  return maze.dots.filter((dot) => !reachable.has(dot));
}
