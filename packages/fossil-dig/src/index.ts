export { InputError } from "@karakuri/core";
export type { Dig, DigTool, Hit } from "@karakuri/core/records/dig";
export type { SearchOptions } from "@karakuri/runtime";
export { parseWall } from "./formats/wall.ts";
export { type Cell, GAME_TOOLS, type Grid, type Rules } from "./puzzle.ts";
export { planDig } from "./solve.ts";
