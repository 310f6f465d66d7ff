import { InputError, parseRecord } from "@karakuri/core";
import { type ModelRecord, modelSchema } from "@karakuri/core/records/model";
import { modelFromRecord } from "@karakuri/voxel";
import { detectMesh, type Mesh } from "@karakuri/voxel/mesh";
import { openingOf, parseMesh } from "@karakuri/voxel/mesh/parse";
import { roomOfModel } from "./answers/model.ts";
import { checkFaces } from "./problem/harness-of-rows.ts";
import type { Room } from "./problem/problem.ts";

export { InputError } from "@karakuri/core";
export type { Route, Routing, Unrouted } from "@karakuri/core/records/routing";
export type { SearchOptions } from "@karakuri/runtime";
export { parseAnswer, type Submission } from "./answers/submission.ts";
export type { Cable, Harness } from "./harness/harness.ts";
export { type ParseOptions, parseProblem } from "./input/parse.ts";
export type { Pair, Problem, Room, RuleOptions } from "./problem/problem.ts";
export { judgeRouting, type RouteOptions, solveRouting } from "./solve.ts";

/** Turns a `model` record, as `model-import` makes it, into the `walls` that `parseProblem` takes. */
export function wallsOfModel(record: ModelRecord): Room {
  return roomOfModel(modelFromRecord(parseRecord(modelSchema, { value: record, line: 1 })));
}

/** Turns an STL, OBJ, 3MF or GLB file into the `walls` that `parseProblem` takes. */
export function wallsOfMesh(file: Uint8Array | string): Mesh {
  const bytes = typeof file === "string" ? new TextEncoder().encode(file) : file;
  const format = detectMesh(openingOf(bytes));
  if (!format) throw new InputError("expected a mesh: STL, OBJ, 3MF or GLB");
  return checkFaces(parseMesh(bytes, format));
}
