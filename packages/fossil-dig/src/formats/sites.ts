import { holdsRecords, type Input, type InputError, parseRecord, readRecords } from "@karakuri/core";
import { digSchema } from "@karakuri/core/records/dig";
import { readTable, type TableOptions } from "@karakuri/table";
import type { Grid, Rules } from "../puzzle.ts";
import { wallIn } from "./wall.ts";

const MAX_CHARACTERS = 1_000_000;

export interface Site {
  name: string | undefined;
  wall: Grid;
  /** The rules that came with the wall. */
  rules: Pick<Rules, "tools" | "items" | "reveal">;
}

/** Reads a wall as a table, or the wall that each `dig` record leaves, so that one dig can follow another. */
export async function* readSites(input: Input, options: TableOptions): AsyncGenerator<Site | InputError> {
  if (await holdsRecords(input)) {
    yield* readRecords(input, (record): Site => {
      const { name = input.name, after, tools, items, reveal } = parseRecord(digSchema, record);
      return { name, wall: after, rules: { tools, items, reveal } };
    });
  } else {
    const table = await readTable(input, { ...options, maxCharacters: MAX_CHARACTERS });
    yield { name: input.name, wall: wallIn(table), rules: {} };
  }
}
