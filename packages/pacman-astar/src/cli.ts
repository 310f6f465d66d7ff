import { defineTool, jsonFormat, option, type Run, textFormat } from "@karakuri/cli";
import { InputError } from "@karakuri/core";
import type { Play } from "@karakuri/core/records/play";
import { describeSquare, type Maze, unreachableDots } from "./maze.ts";
import { playOnStdin } from "./play/terminal.ts";
import { readMazes } from "./read-mazes.ts";
import { replay } from "./replay.ts";
import { solve } from "./solve.ts";
import { describeOutcome, describePlay } from "./text.ts";

export default defineTool({
  name: "pacman-astar",
  summary: "Find the best-scoring route through a Pac-Man maze.",
  examples: [
    ["pacman-astar map.txt | jq -r .moves", "Print the best route found in 10 seconds"],
    ["pacman-astar map.txt --replay hhkkl.lj", "Judge a route"],
    ["pacman-astar map.txt --play", "Play it yourself"],
    ["pacman-astar map.txt | record-plot -o game.html", "Watch the game"],
  ],
  notes: [
    "A map is a time limit, a line with the width and height, and rows of # (wall), . (dot),",
    "space, @ (Pac-Man) and V H L R J (enemies). The status is 1 if the map is not cleared.",
  ].join("\n"),
  search: true,
  options: {
    replay: option.text("Judge a route of h (left), j (down), k (up), l (right) and . (stay)", {
      placeholder: "MOVES",
    }),
    play: option.flag("Play with hjkl or the arrow keys; u undoes and q ends"),
  },
  formats: {
    json: jsonFormat<Play>(),
    text: textFormat(describePlay),
    moves: { render: (play: Play) => `${play.moves}\n` },
  },
  prepare(options) {
    if (options.play && options.replay !== undefined)
      throw new InputError("give --play or --replay, not both");
  },
  each(input, options, run) {
    return run.forEach(readMazes(input), async ({ name, maze }): Promise<Play> => {
      warnOfUnreachableDots(maze, run);
      const route = options.play ? await playOnStdin(maze, run) : options.replay?.trim();
      const { type, ...play } = route === undefined ? await solve(maze, run.search()) : replay(maze, route);
      if (!play.cleared)
        run.answerNo(run.format === "text" ? undefined : `not cleared: ${describeOutcome(play)}`);
      return { type, name, ...play };
    });
  },
});

function warnOfUnreachableDots(maze: Maze, run: Run): void {
  const [dot] = unreachableDots(maze);
  if (dot === undefined) return;
  run.warn(`the dot in ${describeSquare(maze, dot)} is walled off, so no route clears the map`);
}
