import { type Input, InputError } from "@karakuri/core";
import { csvLine, rowsOfPiece, SPACES, streamPieces, type TableOptions } from "@karakuri/table";
import type { Operand } from "../operands.ts";
import { findDoubt } from "./doubt.ts";
import { RowCollector } from "./row-collector.ts";
import { findLayout, type LayoutOptions, rowsBelowTitle } from "./table-layout.ts";
import { joinValues } from "./values.ts";

const MAX_LINE_CHARACTERS = 100_000_000;

export async function readDelimited(input: Input, options: TableOptions & LayoutOptions): Promise<Operand> {
  const { head, pieces } = await streamPieces(input.lineBatches(MAX_LINE_CHARACTERS), options);
  const top = rowsBelowTitle(head);
  const { hasHeader, hasLabels } =
    top.length > 0 ? findLayout(top, options) : { hasHeader: false, hasLabels: false };
  const header = hasHeader ? top.shift() : undefined;
  if (top.length === 0) throw new InputError("holds no rows of numbers");
  const columns = top[0].cells.length - (hasLabels ? 1 : 0);
  if (header && ![columns, top[0].cells.length].includes(header.cells.length)) {
    throw new InputError(`the row has ${top[0].cells.length} cells; the header has ${header.cells.length}`, {
      line: top[0].line,
    });
  }

  const collector = new RowCollector(columns, hasLabels, head);
  for (const row of top) collector.add(row);
  for await (const piece of pieces) {
    if (!collector.addPlain(piece.text)) for (const row of rowsOfPiece(piece, head)) collector.add(row);
  }
  const matrix: Operand = {
    rows: collector.rows,
    columns,
    values: collector.values,
    format: head.delimiter === SPACES ? "text" : head.delimiter === "\t" ? "tsv" : "csv",
    rowLabels: hasLabels ? collector.labels : undefined,
    columnLabels: header?.cells.slice(-columns),
  };
  return { ...matrix, doubt: findDoubt(matrix, top, options) };
}

/** Writes labels as pandas does, or between spaces as R does. Labelled rows always get a header, so that they read back. */
export function* writeDelimited(matrix: Operand, delimiter: string): Generator<string> {
  const { rows, columns, values, rowLabels, columnLabels } = matrix;
  if (rowLabels || columnLabels) {
    const headings = columnLabels ?? Array.from({ length: columns }, (_, j) => `V${j + 1}`);
    yield csvLine(delimiter === SPACES || !rowLabels ? headings : ["", ...headings], delimiter);
  }
  for (let i = 0; i < rows; i++) {
    const label = rowLabels ? csvLine([rowLabels[i]], delimiter).slice(0, -1) + delimiter : "";
    yield `${label}${joinValues(values.subarray(i * columns, (i + 1) * columns), delimiter)}\n`;
  }
}
