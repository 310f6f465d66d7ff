import {
  DOWN,
  type EnemyKind,
  exitsOf,
  LEFT,
  type Maze,
  opposite,
  pointOf,
  RIGHT,
  STAY,
  squareAfter,
  UP,
} from "./maze.ts";

export interface Enemy {
  kind: EnemyKind;
  square: number;
  /** The direction of its last move, or `STAY` before its first. */
  heading: number;
  /** Which way a patrol prefers to turn at its next junction. */
  turnsLeft: boolean;
}

export function startingEnemies(maze: Maze): Enemy[] {
  return maze.enemies.map(({ kind, square }) => ({ kind, square, heading: STAY, turnsLeft: kind !== "R" }));
}

export function isChaser({ kind }: { kind: EnemyKind }): boolean {
  return kind === "V" || kind === "H";
}

/** An enemy after one step. It sees Pac-Man on the square `pacman`, before he moves. */
export function moveEnemy(maze: Maze, enemy: Enemy, pacman: number): Enemy {
  const { kind, square, heading, turnsLeft } = enemy;
  const exits = exitsOf(maze, square);
  const atJunction = heading !== STAY && exits.length > 2;
  const wishes = atJunction ? junctionWishes(maze, enemy, pacman) : corridorWishes(heading, exits);
  const direction = wishes.find((wish) => exits.includes(wish)) ?? exits[0];
  return {
    kind,
    square: squareAfter(maze, square, direction),
    heading: direction,
    turnsLeft: kind === "J" && atJunction ? !turnsLeft : turnsLeft,
  };
}

function corridorWishes(heading: number, exits: number[]): number[] {
  return heading === STAY ? exits : exits.filter((exit) => exit !== opposite(heading));
}

function junctionWishes(maze: Maze, enemy: Enemy, pacman: number): number[] {
  if (!isChaser(enemy)) {
    const right = (enemy.heading + 1) % 4;
    const left = opposite(right);
    return enemy.turnsLeft ? [left, enemy.heading, right] : [right, enemy.heading, left];
  }
  const from = pointOf(maze, enemy.square);
  const to = pointOf(maze, pacman);
  const vertical = to.y === from.y ? [] : [to.y > from.y ? DOWN : UP];
  const horizontal = to.x === from.x ? [] : [to.x > from.x ? RIGHT : LEFT];
  return enemy.kind === "V" ? [...vertical, ...horizontal] : [...horizontal, ...vertical];
}
