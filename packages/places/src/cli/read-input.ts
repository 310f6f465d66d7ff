import { interruptible } from "@karakuri/cli";
import { checkLimit, type Input } from "@karakuri/core";
import { chooseDelimiter, splitLine, streamTable } from "@karakuri/table";
import { MOST_CELLS } from "../limits.ts";
import type { Network } from "../network.ts";
import { looksLikeJson } from "../read/json.ts";
import { type CostRow, packRow } from "../read/matrix/cost-row.ts";
import { readMatrix } from "../read/matrix/matrix.ts";
import { type ReadOptions, readNetwork } from "../read/read-network.ts";
import { coordinateColumns } from "../read/sheet/sheet.ts";

/** From this many columns on, a matrix's cells would take far more memory than its costs. */
const WIDE_CELLS = 500;
/** Enough for two lines of the largest matrix. */
const PEEKED_CHARACTERS = 400_000;

/** `readNetwork` for a file or a pipe, which reads a large matrix as it arrives. */
export async function readNetworkInput(input: Input, options: ReadOptions): Promise<Network> {
  if (startsWideMatrix(await input.peekText(PEEKED_CHARACTERS), options)) return streamMatrix(input, options);
  const text = await input.text();
  return interruptible(() => readNetwork(text, options));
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

async function streamMatrix(input: Input, options: ReadOptions): Promise<Network> {
  const { head, rest } = await streamTable(input.lineBatches(), options);
  const packed: CostRow[] = [];
  let cells = 0;
  for await (const rows of rest) {
    for (const row of rows) {
      cells += row.cells.length;
      checkLimit(cells, MOST_CELLS, "cells or more", { line: row.line });
      packed.push(packRow(row, head.numbers));
    }
  }
  return interruptible(() => readMatrix(head, options.onWarning, packed));
}
