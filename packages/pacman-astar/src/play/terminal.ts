import { host, type Run } from "@karakuri/cli";
import type { Input } from "@karakuri/core";
import type { Maze } from "../maze.ts";
import { drawGame } from "./screen.ts";
import { playByKeys } from "./session.ts";

const CSI = "\x1b[";
const ARROWS = { A: "k", B: "j", C: "l", D: "h" };
const COLOURS: Record<string, number> = { "#": 34, "@": 93, X: 91, V: 91, H: 95, L: 96, R: 92, J: 33 };

/** Plays with the keys of a terminal, or with keys that are piped in, and gives the moves. */
export function playOnStdin(maze: Maze, run: Run): Promise<string> {
  if (!host.isTerminal("stdin")) return playByKeys(maze, pipedKeys(run.stdin()), () => {});
  let linesShown = 0;
  return playByKeys(maze, run.keys(), (game) => {
    const { board, footer } = drawGame(game, host.screenSize());
    const lines = [...(host.env.NO_COLOR ? board : board.map(colour)), ...footer];
    const rewind = linesShown > 0 ? `${CSI}${linesShown}F` : "";
    host.show(`${rewind}${lines.map((line) => `${CSI}2K${line}\n`).join("")}${CSI}J`);
    linesShown = lines.length;
  });
}

/** Names the keys in a stream as a terminal's are named. */
async function* pipedKeys(input: Input): AsyncGenerator<string> {
  for await (const { text } of input.lines()) {
    const keys = Object.entries(ARROWS).reduce(
      (line, [code, move]) => line.replaceAll(CSI + code, move),
      text,
    );
    yield* keys.toLowerCase().replaceAll(" ", ".");
  }
}

function colour(row: string): string {
  return row.replace(/#+|[@A-Z]/g, (run) => `${CSI}${COLOURS[run[0]]}m${run}${CSI}39m`);
}
