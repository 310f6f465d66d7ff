import { interruptible } from "@karakuri/cli";
import type { Input } from "@karakuri/core";
import { chooseDelimiter, splitLine, streamTable } from "@karakuri/table";
import { checkCount, MOST_CELLS } from "../limits.ts";
import type { Problem } from "../problem.ts";
import { type CostRow, packRow } from "./cost-row.ts";
import { looksLikeJson } from "./json.ts";
import { readMatrix } from "./matrix.ts";
import { type ReadOptions, readProblem } from "./read-problem.ts";
import { coordinateColumns } from "./sheet.ts";

/** From this many columns on, a matrix's cells would take far more memory than its costs. */
const WIDE_CELLS = 500;
/** Enough for two lines of the largest matrix. */
const PEEKED_CHARACTERS = 400_000;

/** `readProblem` for a file or a pipe, which reads a large matrix as it arrives. */
export async function readInput(input: Input, options: ReadOptions): Promise<Problem> {
  if (startsWideMatrix(await input.peekText(PEEKED_CHARACTERS), options)) return streamMatrix(input, options);
  const text = await input.text();
  return interruptible(() => readProblem(text, options));
}

function startsWideMatrix(start: string, { inputFormat = "matrix", delimiter }: ReadOptions): boolean {
  if (inputFormat !== "matrix" || looksLikeJson(start)) return false;
  const lines = start.split(/\r?\n/, 2);
  if (lines.length < 2 || lines.some((line) => line.length < WIDE_CELLS)) return false;
  const mark = delimiter ?? chooseDelimiter(lines.join("\n"));
  const rows = lines.map((line, i) => ({ cells: splitLine(line, mark), line: i + 1 }));
  const [first, second] = rows.map(({ cells }) => cells.length);
  // A header may have no cell for the corner.
  return first >= WIDE_CELLS && Math.abs(second - first) <= 1 && !rows.some((row) => coordinateColumns(row));
}

async function streamMatrix(input: Input, options: ReadOptions): Promise<Problem> {
  const { head, rest } = await streamTable(input.lineBatches(), options);
  const packed: CostRow[] = [];
  let cells = 0;
  for await (const rows of rest) {
    for (const row of rows) {
      cells += row.cells.length;
      checkCount(cells, MOST_CELLS, "cells or more", { line: row.line });
      packed.push(packRow(row, head.numbers));
    }
  }
  return interruptible(() => readMatrix(head, options.onWarning, packed));
}
