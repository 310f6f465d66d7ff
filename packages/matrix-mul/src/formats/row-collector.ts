import { InputError } from "@karakuri/core";
import { type Layout, type Row, SPACES, type Table } from "@karakuri/table";
import { checkSize, MAX_CELLS } from "../matrix.ts";
import { scanDecimal } from "./decimal-scanner.ts";
import { nonFiniteValue } from "./values.ts";

const BYTES = Float64Array.BYTES_PER_ELEMENT;
const SPACE = " ".charCodeAt(0);
const LINE_FEED = "\n".charCodeAt(0);
const PLAIN_DELIMITER = /^[\t ,;|]$/;
/** A quote, a comment, a fence or a line of another kind, which only the table's reader understands. */
const MARKUP = /["#`\n]/;

function afterSpaces(text: Buffer, start: number): number {
  let i = start;
  while (text[i] === SPACE) i++;
  return i;
}

/** Collects rows of numbers in shared memory that grows in place, so that the matrix is never copied. */
export class RowCollector {
  readonly labels: string[] = [];
  rows = 0;
  private readonly buffer = new SharedArrayBuffer(0, { maxByteLength: MAX_CELLS * BYTES });
  private readonly columns: number;
  private readonly hasLabels: boolean;
  private readonly table: Table;
  private readonly layout: Layout;
  /** The cells of rows that are not yet known to be good. */
  private staged: Float64Array;

  constructor(columns: number, hasLabels: boolean, table: Table, layout: Layout) {
    this.columns = columns;
    this.hasLabels = hasLabels;
    this.table = table;
    this.layout = layout;
    this.staged = new Float64Array(columns);
  }

  get values(): Float64Array {
    return new Float64Array(this.buffer, 0, this.rows * this.columns);
  }

  add(source: Row): void {
    const { staged, columns } = this;
    const { numbers } = this.table;
    const { cells, line } = source;
    const first = Number(this.hasLabels);
    if (cells.length !== first + columns)
      throw new InputError(`the row has ${cells.length} cells; expected ${first + columns}, as above`, {
        line,
      });
    checkSize(this.rows + 1, columns, "by here the matrix", { line });
    for (let j = 0, column = first; j < columns; j++, column++) {
      const value = numbers.parse(cells[column], line);
      staged[j] = Number.isFinite(value)
        ? value
        : (nonFiniteValue(cells[column]) ?? this.layout.at(column).number(source));
    }
    // A cell is a slice of its line, and would keep all of that in memory.
    this.keep(1, this.hasLabels ? [Buffer.from(cells[0]).toString()] : []);
  }

  /**
   * The quick way with whole lines that hold only plain numbers, after any label. Tells whether they do; if
   * not, it adds none of them, and `add` must have their rows.
   */
  addPlain(lines: string): boolean {
    const { columns } = this;
    const { numbers, delimiter } = this.table;
    if (!numbers.takesPoint || !PLAIN_DELIMITER.test(delimiter)) return false;
    const text = Buffer.from(lines);
    // A cell takes two bytes at least.
    if (this.staged.length < text.length / 2) this.staged = new Float64Array(text.length);
    const labels: string[] = [];
    let rows = 0;
    for (let at = 0; at < text.length; rows++) {
      if (this.hasLabels) {
        const end = text.indexOf(delimiter, afterSpaces(text, at));
        const label = text.toString("utf8", at, end);
        if (end < 0 || MARKUP.test(label) || (delimiter === SPACES && /\S\s/.test(label))) return false;
        labels.push(label.trim());
        at = end + 1;
      }
      at = this.scanRow(text, at, rows * columns);
      if (at < 0) return false;
    }
    if ((this.rows + rows) * columns > MAX_CELLS) return false;
    this.keep(rows, labels);
    return true;
  }

  /** Stages a row's numbers from `offset` on. Gives the start of the next line, or -1 if the row is not plain. */
  private scanRow(text: Buffer, start: number, offset: number): number {
    const { staged, columns } = this;
    const delimiter = this.table.delimiter.charCodeAt(0);
    let at = start;
    for (let j = 0; j < columns; j++) {
      at = scanDecimal(text, afterSpaces(text, at), staged, offset + j);
      if (at < 0 || !Number.isFinite(staged[offset + j])) return -1;
      const isLast = j === columns - 1;
      if (isLast || delimiter !== SPACE) at = afterSpaces(text, at);
      if (text[at++] !== (isLast ? LINE_FEED : delimiter)) return -1;
    }
    return at;
  }

  private keep(rows: number, labels: string[]): void {
    const { buffer, columns } = this;
    const start = this.rows * columns * BYTES;
    const end = start + rows * columns * BYTES;
    if (end > buffer.byteLength) buffer.grow(Math.min(2 * end, buffer.maxByteLength));
    new Float64Array(buffer, start, rows * columns).set(this.staged.subarray(0, rows * columns));
    this.rows += rows;
    for (const label of labels) this.labels.push(label);
  }
}
