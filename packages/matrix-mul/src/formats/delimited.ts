import { type Input, InputError } from "@karakuri/core";
import {
  csvLine,
  type NumberReader,
  type Row,
  SPACES,
  streamTable,
  type TableOptions,
} from "@karakuri/table";
import { checkSize, MAX_CELLS } from "../matrix.ts";
import type { Operand } from "../operands.ts";
import { findLayout, type LayoutOptions, rowsBelowTitle } from "./table-layout.ts";
import { joinValues, nonFiniteValue } from "./values.ts";

const MAX_LINE_CHARACTERS = 100_000_000;
const BYTES = Float64Array.BYTES_PER_ELEMENT;

/** Collects rows of numbers in shared memory that grows in place, so that the matrix is never copied. */
class RowCollector {
  readonly labels: string[] = [];
  rows = 0;
  private readonly buffer = new SharedArrayBuffer(0, { maxByteLength: MAX_CELLS * BYTES });
  private readonly row: Float64Array;
  private readonly firstColumn: number;
  private readonly numbers: NumberReader;

  constructor(columns: number, hasLabels: boolean, numbers: NumberReader) {
    this.row = new Float64Array(columns);
    this.firstColumn = hasLabels ? 1 : 0;
    this.numbers = numbers;
  }

  get values(): Float64Array {
    return new Float64Array(this.buffer, 0, this.rows * this.row.length);
  }

  add(source: Row): void {
    const { row, firstColumn, numbers, buffer } = this;
    const { cells, line } = source;
    if (cells.length !== firstColumn + row.length) {
      throw new InputError(
        `the row has ${cells.length} cells; expected ${firstColumn + row.length}, as above`,
        { line },
      );
    }
    checkSize(this.rows + 1, row.length, "by here the matrix", { line });
    for (let j = 0, column = firstColumn; j < row.length; j++, column++) {
      const value = numbers.parse(cells[column], line);
      row[j] = Number.isFinite(value)
        ? value
        : (nonFiniteValue(cells[column]) ?? numbers.read(source, column, `column ${column + 1}`));
    }
    const start = this.rows++ * row.byteLength;
    const end = start + row.byteLength;
    if (end > buffer.byteLength) buffer.grow(Math.min(2 * end, buffer.maxByteLength));
    new Float64Array(buffer, start, row.length).set(row);
    if (firstColumn > 0) this.labels.push(cells[0]);
  }
}

export async function readDelimited(input: Input, options: TableOptions & LayoutOptions): Promise<Operand> {
  const { head, rest } = await streamTable(input.lineBatches(MAX_LINE_CHARACTERS), options);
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

  const collector = new RowCollector(columns, hasLabels, head.numbers);
  for (const row of top) collector.add(row);
  for await (const rows of rest) for (const row of rows) collector.add(row);
  return {
    rows: collector.rows,
    columns,
    values: collector.values,
    format: head.delimiter === SPACES ? "text" : head.delimiter === "\t" ? "tsv" : "csv",
    rowLabels: hasLabels ? collector.labels : undefined,
    columnLabels: header?.cells.slice(-columns),
  };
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
