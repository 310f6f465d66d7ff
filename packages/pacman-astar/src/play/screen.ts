import type { Game } from "../game.ts";

const HELP = "hjkl or arrows move, space or . stays, u undoes, q ends";
const ENDINGS = {
  cleared: "Cleared!",
  caught: "Caught! u undoes, q ends",
  timeout: "Out of time! u undoes, q ends",
};
/** Two lines under the maze, and one for the cursor. */
const FOOTER_LINES = 3;

export interface ScreenSize {
  columns: number;
  rows: number;
}

/** The lines that show a game. A maze too large for the screen is cut to the part around Pac-Man. */
export function drawGame(game: Game, screen: ScreenSize): { board: string[]; footer: string[] } {
  const { maze, frame, outcome } = game;
  const squares = [...maze.rows.join("").replace(/[^#]/g, " ")];
  for (const dot of game.dotsLeft) squares[dot] = ".";
  for (const { kind, square } of frame.enemies) squares[square] = kind;
  squares[frame.pacman] = frame.caught ? "X" : "@";

  const [left, right] = windowAround(frame.pacman % maze.width, maze.width, screen.columns);
  const [top, bottom] = windowAround(
    Math.floor(frame.pacman / maze.width),
    maze.rows.length,
    screen.rows - FOOTER_LINES,
  );
  const board = [];
  for (let y = top; y < bottom; y++)
    board.push(squares.slice(y * maze.width + left, y * maze.width + right).join(""));
  const status = `step ${game.steps}/${maze.maxSteps}  dots ${game.eaten}/${maze.dots.length}  score ${game.score}`;
  const footer = [status, outcome ? ENDINGS[outcome] : HELP];
  return { board, footer: footer.map((line) => line.slice(0, screen.columns)) };
}

function windowAround(centre: number, length: number, room: number): [start: number, end: number] {
  const start = Math.max(0, Math.min(centre - (room >> 1), length - room));
  return [start, Math.min(length, start + room)];
}
