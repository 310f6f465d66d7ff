import { Game } from "../game.ts";
import type { Maze } from "../maze.ts";

const MOVE_OF_KEY = new Map([
  ...[..."hjkl."].map((move) => [move, move] as const),
  ["left", "h"],
  ["down", "j"],
  ["up", "k"],
  ["right", "l"],
  ["space", "."],
]);
const UNDO_KEYS = ["u", "backspace", "ctrl-z"];
const END_KEYS = ["q", "ctrl-d"];

/**
 * Lets a person play until the map is cleared or they stop, and gives their moves. A lost game waits, so that
 * it can be undone. A move into a wall is ignored.
 */
export async function playByKeys(
  maze: Maze,
  keys: AsyncIterable<string>,
  show: (game: Game) => void,
): Promise<string> {
  const game = new Game(maze);
  show(game);
  for await (const key of keys) {
    const move = MOVE_OF_KEY.get(key);
    if (END_KEYS.includes(key)) break;
    if (UNDO_KEYS.includes(key)) game.undo();
    else if (move && !game.outcome) game.step(move);
    show(game);
    if (game.outcome === "cleared") break;
  }
  return game.moves;
}
