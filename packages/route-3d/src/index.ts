import { parseRecord } from "@karakuri/core";
import { type ModelRecord, modelSchema } from "@karakuri/core/records/model";
import { modelFromRecord } from "@karakuri/voxel";
import { roomOfModel } from "./formats/model.ts";
import type { Room } from "./problem.ts";

export { InputError } from "@karakuri/core";
export type { Route, Routing, Unrouted } from "@karakuri/core/records/routing";
export type { SearchOptions } from "@karakuri/runtime";
export { type ParseOptions, parseProblem } from "./formats/parse.ts";
export { parseAnswer, type Submission } from "./formats/submission.ts";
export { judgeRouting } from "./judge.ts";
export type { Pair, Problem, Room, RuleOptions } from "./problem.ts";
export { type RouteOptions, solveRouting } from "./solve.ts";

/** Turns a `model` record, as `model-import` makes it, into the `walls` that `parseProblem` takes. */
export function wallsOfModel(record: ModelRecord): Room {
  return roomOfModel(modelFromRecord(parseRecord(modelSchema, { value: record, line: 1 })));
}
