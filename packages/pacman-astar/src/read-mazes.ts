import {
  holdsRecords,
  type Input,
  InputError,
  parseRecord,
  type RawRecord,
  readRecords,
} from "@karakuri/core";
import { playSchema } from "@karakuri/core/records/play";
import type { Maze } from "./maze.ts";
import { parseMaze } from "./parse-maze.ts";

/** Room for the largest map several times over. */
const MAX_CHARACTERS = 1_000_000;

export interface NamedMaze {
  name: string | undefined;
  maze: Maze;
}

/** Reads a map file, or the map of each `play` record. */
export async function* readMazes(input: Input): AsyncGenerator<NamedMaze | InputError> {
  if (await holdsRecords(input)) yield* readRecords(input, (record) => mazeOfRecord(record, input.name));
  else yield { name: input.name, maze: parseMaze(await input.text(MAX_CHARACTERS)) };
}

function mazeOfRecord(record: RawRecord, inputName: string | undefined): NamedMaze {
  const { name = inputName, maxSteps, maze: rows } = parseRecord(playSchema, record);
  try {
    return {
      name,
      maze: parseMaze([maxSteps, `${rows[0]?.length ?? 0} ${rows.length}`, ...rows].join("\n")),
    };
  } catch (error) {
    // The line of a made-up file would mislead; the record's own is filled in later.
    throw error instanceof InputError ? new InputError(`play record: ${error.message}`) : error;
  }
}
