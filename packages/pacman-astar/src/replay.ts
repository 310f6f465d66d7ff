import { quote } from "@karakuri/core";
import type { Actor, Play } from "@karakuri/core/records/play";
import { Game } from "./game.ts";
import { describeSquare, type Maze, MOVE_LETTERS, pointOf } from "./maze.ts";

/**
 * Judges a route of `h` (left), `j` (down), `k` (up), `l` (right) and `.` (stay). After its last move Pac-Man
 * stays until the game ends. A route that is too long, has another character or hits a wall scores 0.
 */
export function replay(maze: Maze, route: string): Play {
  const game = new Game(maze);
  const fault = spellingFault(maze, route) ?? playOut(game, route);
  const outcome = fault === undefined && game.outcome ? game.outcome : "invalid";
  return {
    type: "play",
    cleared: outcome === "cleared",
    steps: game.steps,
    score: outcome === "invalid" ? 0 : game.score,
    moves: route.slice(0, game.steps),
    outcome,
    ...(fault && { fault }),
    eaten: game.eaten,
    dots: maze.dots.length,
    maxSteps: maze.maxSteps,
    maze: maze.rows,
    actors: actorsOf(game),
  };
}

function spellingFault({ maxSteps }: Maze, route: string): string | undefined {
  const stray = /[^hjkl.]/u.exec(route);
  if (stray) return `move ${stray.index + 1} is ${quote(stray[0])}; expected h, j, k, l or .`;
  return route.length > maxSteps
    ? `the route has ${route.length} moves; expected at most ${maxSteps}`
    : undefined;
}

/** Plays to the end of the game, or up to a move into a wall, which it describes. */
function playOut(game: Game, route: string): string | undefined {
  while (!game.outcome) {
    const move = route[game.steps] ?? ".";
    if (!game.step(move))
      return `move ${game.steps + 1} (${move}) runs into a wall from ${describeSquare(game.maze, game.frame.pacman)}`;
  }
  return undefined;
}

function actorsOf({ maze, frames, moves }: Game): Actor[] {
  const steps = frames.slice(1);
  const enemies = maze.enemies.map(({ kind, square }, i) => ({
    kind,
    ...pointOf(maze, square),
    moves: steps.map((frame) => MOVE_LETTERS[frame.enemies[i].heading]).join(""),
  }));
  return [{ kind: "@", ...pointOf(maze, maze.start), moves }, ...enemies];
}
