import { interruptible } from "@karakuri/cli";
import { holdsRecords, type Input, InputError, parseRecord } from "@karakuri/core";
import { routingSchema } from "@karakuri/core/records/routing";
import { isWorkbook, readTable } from "@karakuri/table";
import { readModel } from "@karakuri/voxel";
import { detectMesh, detectOwnModel, OPENING_CHARACTERS, readMesh } from "@karakuri/voxel/mesh";
import { centreLineOf } from "../answers/centre-lines.ts";
import { roomOfModel } from "../answers/model.ts";
import { parseAnswer, type Submission } from "../answers/submission.ts";
import type { Harness } from "../harness/harness.ts";
import { checkFaces, needsHarness, type Part } from "../problem/harness-of-rows.ts";
import { checkWhole, zipRows } from "../problem/pairs.ts";
import type { PointRow, Problem } from "../problem/problem.ts";
import { parseWalls } from "./maze.ts";
import { type ParseOptions, parseProblem, parseRows, problemOfRows, problemOfTable } from "./parse.ts";
import { readPointTable, wantedPoints } from "./point-table.ts";

const MAX_CHARACTERS = 100_000_000;

export async function readProblem(input: Input, options: ParseOptions): Promise<Problem | Harness> {
  if (await holdsRecords(input)) {
    throw new InputError(
      "found a JSON record; expected pairs or cables (a model goes in --walls, an answer in --check)",
    );
  }
  if (await isWorkbook(input)) {
    return { ...problemOfTable(await readTable(input, options, wantedPoints(2)), options), name: input.name };
  }
  const text = await input.text(MAX_CHARACTERS);
  return { ...interruptible(() => parseProblem(text, options)), name: input.name };
}

/** Reads the starts from one file and the ends from another. */
export async function readSplitProblem(
  from: Input,
  to: Input,
  options: ParseOptions,
): Promise<Problem | Harness> {
  const inputFormat =
    options.inputFormat ?? (needsHarness([], [options.walls ?? []].flat(), options) ? "cables" : "pairs");
  const readRows = async (input: Input): Promise<PointRow[]> => {
    const table = (await isWorkbook(input))
      ? await readTable(input, options, wantedPoints(1))
      : parseRows(await input.text(MAX_CHARACTERS), options);
    const { rows } = interruptible(() => readPointTable(table, 1));
    if (inputFormat === "pairs") checkWhole(rows);
    return rows;
  };
  const rows = zipRows(await from.read(readRows), await to.read(readRows));
  const table = { rows, hasHeader: false, hasNames: false, hasBendRadius: false };
  return { ...problemOfRows(table, { ...options, inputFormat }), name: from.name };
}

/** Reads a mesh, a model, or the text of a maze. */
export async function readWalls(input: Input): Promise<Part> {
  if (await detectOwnModel(input)) return roomOfModel(await readModel(input));
  const opening = await input.peekText(OPENING_CHARACTERS);
  const isVoxelFile = /^(VOX |#binvox)/.test(opening);
  const format = isVoxelFile ? undefined : detectMesh(opening);
  if (format) return checkFaces(await readMesh(input, format));
  const text = isVoxelFile ? "?" : await input.text(MAX_CHARACTERS);
  if (/[#＃]/.test(text) || /^[.\ssg]*$/.test(text)) return parseWalls(text);
  throw new InputError(
    "expected a mesh (STL, OBJ, 3MF or GLB), a model or the text of a maze (model-import reads other formats)",
  );
}

/** Reads an answer in a contest's form, or as a `routing` record. */
export async function readSubmission(input: Input): Promise<Submission> {
  if (!(await holdsRecords(input))) return parseAnswer(await input.text(MAX_CHARACTERS));
  const submissions: Submission[] = [];
  for await (const record of input.records()) {
    if (record instanceof InputError) throw record;
    if (submissions.length > 0) throw new InputError("found a second record; expected one answer", record);
    const routing = parseRecord(routingSchema, record);
    const lines = routing.routes.map((route) => centreLineOf(routing, route));
    submissions.push({ routes: routing.routes.map(({ cells }) => cells), lines });
  }
  return submissions[0];
}
