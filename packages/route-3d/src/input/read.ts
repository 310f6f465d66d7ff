import { interruptible } from "@karakuri/cli";
import { holdsRecords, type Input, InputError, parseRecord } from "@karakuri/core";
import { routingSchema } from "@karakuri/core/records/routing";
import { isWorkbook, readTable } from "@karakuri/table";
import { detectModel, readModel } from "@karakuri/voxel";
import { roomOfModel } from "../answers/model.ts";
import { parseAnswer, type Submission } from "../answers/submission.ts";
import { checkWhole, zipRows } from "../problem/pairs.ts";
import type { PointRow, Problem, Room } from "../problem/problem.ts";
import { parseWalls } from "./maze.ts";
import { type ParseOptions, parseProblem, parseRows, problemOfRows, problemOfTable } from "./parse.ts";
import { readPointTable, wantedPoints } from "./point-table.ts";

const MAX_CHARACTERS = 100_000_000;

export async function readProblem(input: Input, options: ParseOptions): Promise<Problem> {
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
export async function readSplitProblem(from: Input, to: Input, options: ParseOptions): Promise<Problem> {
  const kind = options.inputFormat === "cables" ? "cables" : "pairs";
  const readRows = async (input: Input): Promise<PointRow[]> => {
    const table = (await isWorkbook(input))
      ? await readTable(input, options, wantedPoints(1))
      : parseRows(await input.text(MAX_CHARACTERS), options);
    const { rows } = interruptible(() => readPointTable(table, 1));
    if (kind === "pairs") checkWhole(rows);
    return rows;
  };
  const rows = zipRows(await from.read(readRows), await to.read(readRows));
  return { ...problemOfRows(rows, kind, options), name: from.name };
}

/** Reads a model, or the text of a maze. */
export async function readWalls(input: Input): Promise<Room> {
  // A `.mdl` file is known by its size alone, which a maze's text may have by chance.
  const isMazeText = /^[#.\s]+$/.test(await input.peekText());
  if (!isMazeText && (await detectModel(input))) return roomOfModel(await readModel(input));
  const text = await input.text(MAX_CHARACTERS);
  if (/[#＃]/.test(text) && !/^(v|f) /m.test(text)) return parseWalls(text);
  if (/^[.\ssg]*$/.test(text)) return parseWalls(text);
  throw new InputError(
    "expected a model or the text of a maze (model-import makes a model from other formats)",
  );
}

/** Reads an answer in a contest's form, or as a `routing` record. */
export async function readSubmission(input: Input): Promise<Submission> {
  if (!(await holdsRecords(input))) return parseAnswer(await input.text(MAX_CHARACTERS));
  const submissions: Submission[] = [];
  for await (const record of input.records()) {
    if (record instanceof InputError) throw record;
    if (submissions.length > 0) throw new InputError("found a second record; expected one answer", record);
    submissions.push({ routes: parseRecord(routingSchema, record).routes.map(({ cells }) => cells) });
  }
  return submissions[0];
}
