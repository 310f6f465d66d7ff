import { expect, it } from "vitest";
import { parseMaze } from "../parse-maze.ts";
import { mapOf } from "../testing/maps.ts";
import { drawGame } from "./screen.ts";
import { playByKeys } from "./session.ts";

const MAZE = parseMaze(mapOf(9, "#########", "#.@.   L#", "#########"));

async function play(keys, screen = { columns: 80, rows: 24 }) {
  const shown = [];
  const moves = await playByKeys(MAZE, keys.split(" "), (game) => shown.push(drawGame(game, screen)));
  return { moves, ...shown.at(-1) };
}

it("takes letters and arrows, ignores walls and other keys, and ends when the map is cleared", async () => {
  const { moves, footer } = await play("l up x left h l l");
  expect(moves).toBe("lhh");
  expect(footer).toEqual(["step 3/9  dots 2/2  score 8", "Cleared!"]);
});

it("puts back the dot and the enemies on undo", async () => {
  expect(await play("u space l u backspace")).toEqual(await play("q"));
});

it("waits for an undo after a catch", async () => {
  expect(await play("l l l h h")).toMatchObject({ moves: "lll", board: { 1: "#.  LX  #" } });
  expect((await play("l l l u h h h")).moves).toBe("llhhh");
});

it("shows the part around Pac-Man on a small screen", async () => {
  expect((await play("l", { columns: 5, rows: 4 })).board).toEqual([". @  "]);
});
