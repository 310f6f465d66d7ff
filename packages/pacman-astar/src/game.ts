import type { Play } from "@karakuri/core/records/play";
import { type Enemy, moveEnemy, startingEnemies } from "./enemies.ts";
import { isOpen, type Maze, MOVE_LETTERS, squareAfter } from "./maze.ts";

/** Where everyone stands after a step. */
export interface Frame {
  pacman: number;
  /** The move that brought him here. */
  move: string;
  enemies: Enemy[];
  caught: boolean;
  ate: boolean;
}

/** A game by the rules of the Google Developer Day 2010 DevQuiz, with every step kept for undo. */
export class Game {
  readonly maze: Maze;
  readonly frames: Frame[];
  readonly dotsLeft: Set<number>;

  constructor(maze: Maze) {
    this.maze = maze;
    this.frames = [
      { pacman: maze.start, move: "", enemies: startingEnemies(maze), caught: false, ate: false },
    ];
    this.dotsLeft = new Set(maze.dots);
  }

  get steps(): number {
    return this.frames.length - 1;
  }

  get frame(): Frame {
    return this.frames[this.steps];
  }

  get moves(): string {
    return this.frames.map((frame) => frame.move).join("");
  }

  get eaten(): number {
    return this.maze.dots.length - this.dotsLeft.size;
  }

  get score(): number {
    return this.eaten + (this.outcome === "cleared" ? this.maze.maxSteps - this.steps : 0);
  }

  /** How the game ended, or undefined while it goes on. */
  get outcome(): Exclude<Play["outcome"], "invalid"> | undefined {
    if (this.frame.caught) return "caught";
    if (this.dotsLeft.size === 0) return "cleared";
    return this.steps === this.maze.maxSteps ? "timeout" : undefined;
  }

  /** Plays one of `hjkl.`. A move into a wall changes nothing, and gives false. */
  step(move: string): boolean {
    const before = this.frame;
    const pacman = squareAfter(this.maze, before.pacman, MOVE_LETTERS.indexOf(move));
    if (!isOpen(this.maze, pacman)) return false;
    const enemies = before.enemies.map((enemy) => moveEnemy(this.maze, enemy, before.pacman));
    const caught = enemies.some(
      ({ square }, i) =>
        square === pacman || (square === before.pacman && before.enemies[i].square === pacman),
    );
    this.frames.push({ pacman, move, enemies, caught, ate: !caught && this.dotsLeft.delete(pacman) });
    return true;
  }

  /** Takes back the last step, if there is one. */
  undo(): void {
    if (this.steps === 0) return;
    if (this.frame.ate) this.dotsLeft.add(this.frame.pacman);
    this.frames.pop();
  }
}
