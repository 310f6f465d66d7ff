import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Game } from "./game.ts";
import { parseMaze } from "./parse-maze.ts";
import { replay } from "./replay.ts";
import { mapOf, smallMaps } from "./testing/maps.ts";
import { Referee } from "./testing/referee.ts";

const corridor = (maxSteps, row) =>
  parseMaze(mapOf(maxSteps, "#".repeat(row.length), row, "#".repeat(row.length)));

/** An enemy's moves from the top of a cross. Pac-Man is sealed in at the lower right, or level with its centre. */
function crossing(kind, steps, level = false) {
  const rows = [
    "########",
    `##${kind}#####`,
    level ? "#   #@.#" : "#   ####",
    level ? "## #####" : "## ##@.#",
    "########",
  ];
  return replay(parseMaze(mapOf(steps, ...rows)), "").actors[1].moves;
}

describe("enemies", () => {
  it("start down, left, up or right, in that order", () => {
    const maze = parseMaze(mapOf(1, "#######", "#RR#@.#", "#RR####", "####R #", "#######"));
    expect(replay(maze, "").actors.map(({ moves }) => moves)).toEqual([".", "j", "j", "k", "h", "l"]);
  });

  it.each([
    ["L turns to its own left", "L", "jlhjkhlk"],
    ["R turns to its own right", "R", "jhljklhk"],
    ["J turns left, then right", "J", "jlhkjlhk"],
    ["V closes in vertically first, even by turning back", "V", "jjkjkjkj"],
    ["H closes in horizontally first", "H", "jlhlhlhl"],
  ])("%s", (_, kind, moves) => {
    expect(crossing(kind, 8)).toBe(moves);
  });

  it("V closes in horizontally when level with Pac-Man", () => {
    expect(crossing("V", 2, true)).toBe("jl");
  });

  it("see Pac-Man before he moves", () => {
    const maze = parseMaze(mapOf(2, "########", "##V##.##", "#   #@.#", "## ## ##", "########"));
    expect(replay(maze, ".j").actors[1].moves).toBe("jl");
  });

  it("J does not count a junction that it starts on", () => {
    const maze = parseMaze(mapOf(4, "########", "## #####", "# J #@.#", "## #####", "########"));
    expect(replay(maze, "").actors[1].moves).toBe("jkhl");
  });
});

describe("replay", () => {
  it("adds the steps left to a cleared map, and plays no further", () => {
    expect(replay(corridor(9, "#@..#"), "llll")).toMatchObject({
      cleared: true,
      steps: 2,
      score: 9,
      moves: "ll",
    });
  });

  it("lets the last step clear the map", () => {
    expect(replay(corridor(2, "#@..#"), "ll")).toMatchObject({ cleared: true, score: 2 });
  });

  it("stays put after the last move", () => {
    expect(replay(corridor(4, "#@..#"), "l")).toMatchObject({
      outcome: "timeout",
      steps: 4,
      score: 1,
      actors: [{ moves: "l..." }],
    });
  });

  it("keeps the dots eaten before a catch, but not the one under it", () => {
    expect(replay(corridor(9, "#@.. L#"), "ll")).toMatchObject({ outcome: "caught", steps: 2, score: 1 });
  });

  it("counts a swap as a catch", () => {
    expect(replay(corridor(9, "#@..L#"), "ll")).toMatchObject({ outcome: "caught", steps: 2, score: 1 });
  });

  it("lets Pac-Man enter a cell that an enemy has just left", () => {
    expect(replay(corridor(2, "#. L@#"), "hh")).toMatchObject({ outcome: "timeout", steps: 2 });
  });

  it.each([
    ["lk", "move 2 (k) runs into a wall from row 2, column 3"],
    ["llx", 'move 3 is "x"; expected h, j, k, l or .'],
    ["ll...", "the route has 5 moves; expected at most 4"],
  ])("scores 0 for %s", (route, fault) => {
    expect(replay(corridor(4, "#@..#"), route)).toMatchObject({
      outcome: "invalid",
      cleared: false,
      score: 0,
      fault,
    });
  });

  it("agrees with the referee on random walks", () => {
    const keys = fc.array(fc.constantFrom(..."hjkl."), { size: "large" });
    const property = fc.property(smallMaps, keys, (map, moves) => {
      const game = new Game(parseMaze(map));
      for (const move of moves) if (!game.outcome) game.step(move);
      expect(replay(game.maze, game.moves).score).toBe(new Referee(map).score(game.moves));
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});
