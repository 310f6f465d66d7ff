export { InputError } from "@karakuri/core";
export type { Match } from "@karakuri/core/records/match";
export { encodeMove, Game, type Move, printValue } from "@karakuri/ltg";
export { stateLines } from "./formats.ts";
export { type RefereeOptions, refereeMatch } from "./referee.ts";
export { type ReplayOptions, replayMatch } from "./replay.ts";
export type { Judged } from "./verdict.ts";
