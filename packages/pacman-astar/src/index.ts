export { InputError } from "@karakuri/core";
export type { Play } from "@karakuri/core/records/play";
export type { SearchOptions } from "@karakuri/runtime";
export type { Maze } from "./maze.ts";
export { parseMaze } from "./parse-maze.ts";
export { replay } from "./replay.ts";
export { solve } from "./solve.ts";
