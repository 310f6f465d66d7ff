import { type Input, InputError } from "@karakuri/core";
import {
  csvLine,
  isWorkbook,
  layOut,
  readTable,
  rowsOfPiece,
  SPACES,
  streamPieces,
  sumsUp,
  type Table,
  type TableOptions,
} from "@karakuri/table";
import type { Operand } from "../operands.ts";
import { type EdgeOptions, hasLabels, knownHeader } from "./edges.ts";
import { RowCollector } from "./row-collector.ts";
import { findSuspect } from "./suspect.ts";
import { joinValues } from "./values.ts";

const MAX_LINE_CHARACTERS = 100_000_000;

export interface DelimitedOptions extends TableOptions, EdgeOptions {
  /** Another matrix comes before this one in the product. */
  follows?: boolean;
}

function formatOf({ delimiter, sheet }: Table): Operand["format"] {
  if (delimiter === SPACES) return "text";
  return delimiter === "\t" && sheet === undefined ? "tsv" : "csv";
}

/** `layOut` sees only the head of a long file, and so not its end. */
function withoutTotalRow(matrix: Operand, onWarning: TableOptions["onWarning"]): Operand {
  const { columns, values, rowLabels } = matrix;
  const rows = matrix.rows - 1;
  if (!rowLabels) return matrix;
  const sums = new Float64Array(columns);
  for (let cell = 0; cell < rows * columns; cell++) sums[cell % columns] += values[cell];
  if (rows < 2 || !sumsUp(rowLabels[rows], values.subarray(rows * columns), sums, rows)) return matrix;
  onWarning?.("left out the last row, which sums up the others");
  return { ...matrix, rows, values: values.subarray(0, rows * columns), rowLabels: rowLabels.slice(0, rows) };
}

/** Reads a workbook whole, and text as it arrives. */
export async function readDelimited(input: Input, options: DelimitedOptions): Promise<Operand> {
  const { head, pieces } = (await isWorkbook(input))
    ? { head: await readTable(input, options), pieces: [] }
    : await streamPieces(input.lineBatches(MAX_LINE_CHARACTERS), options);
  const known = knownHeader(head, options.follows ?? false);
  const layout = layOut(head, { isHeader: (row) => row === known, isRagged: true });
  const { header, rows: top } = layout;
  if (top.length === 0) throw new InputError("holds no rows of numbers");
  const width = top[0].cells.length;
  const isLabelled = options.labels ? options.labels === "yes" : hasLabels(header, top);
  const columns = width - Number(isLabelled);
  if (header && ![columns, width].includes(header.cells.length))
    throw new InputError(`the row has ${width} cells; the header has ${header.cells.length}`, {
      line: top[0].line,
    });

  const collector = new RowCollector(columns, isLabelled, head, layout);
  for (const row of top) collector.add(row);
  for await (const piece of pieces) {
    if (!collector.addPlain(piece.text)) for (const row of rowsOfPiece(piece, head)) collector.add(row);
  }
  const matrix: Operand = {
    rows: collector.rows,
    columns,
    values: collector.values,
    format: formatOf(head),
    rowLabels: isLabelled ? collector.labels : undefined,
    columnLabels: header?.cells.slice(-columns),
  };
  return withoutTotalRow({ ...matrix, suspect: findSuspect(matrix, top, head, options) }, options.onWarning);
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
