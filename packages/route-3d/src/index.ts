import { parseRecord } from "@karakuri/core";
import { type ModelRecord, modelSchema } from "@karakuri/core/records/model";
import { modelFromRecord } from "@karakuri/voxel";
import { roomOfModel } from "./answers/model.ts";
import type { Room } from "./problem/problem.ts";

export { InputError } from "@karakuri/core";
export type { Route, Routing, Unrouted } from "@karakuri/core/records/routing";
export type { SearchOptions } from "@karakuri/runtime";
export { parseAnswer, type Submission } from "./answers/submission.ts";
export { judgeRouting } from "./grid/judge.ts";
export { type RouteOptions, solveRouting } from "./grid/solve.ts";
export { type ParseOptions, parseProblem } from "./input/parse.ts";
export type { Pair, Problem, Room, RuleOptions } from "./problem/problem.ts";

/** Turns a `model` record, as `model-import` makes it, into the `walls` that `parseProblem` takes. */
export function wallsOfModel(record: ModelRecord): Room {
  return roomOfModel(modelFromRecord(parseRecord(modelSchema, { value: record, line: 1 })));
}
