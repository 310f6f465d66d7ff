import { InputError, quote } from "@karakuri/core";
import { type DecimalMark, foldNumber, isPlainNumber, valueWith } from "./number-syntax.ts";
import type { Row } from "./row.ts";

const POINT = ".".charCodeAt(0);
const NINE = "9".charCodeAt(0);

/**
 * The value of a cell that is plainly a number, or NaN if it needs a closer look. It spares a matrix's million
 * cells the patterns. `Number` also takes "", `0x10` and `Infinity`; and `1.234` may be 1234.
 */
function quickValue(cell: string): number {
  if (cell === "" || cell.charCodeAt(1) > NINE || cell.charCodeAt(cell.length - 4) === POINT)
    return Number.NaN;
  const value = Number(cell);
  return Number.isFinite(value) ? value : Number.NaN;
}

/** Spreadsheets write semicolons where the comma is the decimal mark. A workbook's numbers always have a point. */
type Source = "text" | "semicolons" | "workbook";

/** Reads the numbers of one table. A cell that has two readings takes the decimal mark of the others. */
export class NumberReader {
  private readonly rows: Row[];
  private readonly source: Source;
  private readonly stated: DecimalMark | undefined;
  private marksSeen: Set<DecimalMark> | undefined;

  constructor(rows: Row[], stated: DecimalMark | undefined, source: Source) {
    this.rows = rows;
    this.source = source;
    this.stated = stated;
  }

  /** Whether every number that a program could have written, `1.234` too, means what it does to a program. */
  get takesPoint(): boolean {
    return (this.stated ?? this.markFor(".")) === "point";
  }

  /** The cell's value, or NaN if it is no number. Throws if it has two readings that nothing settles. */
  parse(cell: string, line: number): number {
    if (this.source === "workbook" && isPlainNumber(cell)) return Number(cell);
    const quick = this.stated === "comma" ? Number.NaN : quickValue(cell);
    if (!Number.isNaN(quick)) return quick;
    const text = foldNumber(cell);
    if (this.stated) return valueWith(this.stated, text);
    const point = valueWith("point", text);
    const comma = valueWith("comma", text);
    if (Number.isNaN(point)) return comma;
    if (Number.isNaN(comma) || point === comma) return point;
    const mark = this.markFor(text);
    if (mark) return mark === "point" ? point : comma;
    throw new InputError(
      `${quote(cell)} may mean ${point} or ${comma}; give --decimal point or --decimal comma`,
      { line },
    );
  }

  private markFor(text: string): DecimalMark | undefined {
    // The points of a workbook's numbers are ours, and say nothing of its text.
    if (this.source === "workbook") return text.includes(",") ? undefined : "point";
    this.marksSeen ??= findMarks(this.rows);
    if (this.marksSeen.size > 0) return this.marksSeen.size === 1 ? [...this.marksSeen][0] : undefined;
    if (text.includes(",")) return this.source === "semicolons" ? "comma" : undefined;
    return this.source === "semicolons" ? undefined : "point";
  }
}

/** The decimal marks of the cells that have only one reading. */
function findMarks(rows: Row[]): Set<DecimalMark> {
  const marks = new Set<DecimalMark>();
  for (const { cells } of rows) {
    for (const cell of cells) {
      if (marks.has("point") && isPlainNumber(cell)) continue;
      const text = foldNumber(cell);
      const isPoint = !Number.isNaN(valueWith("point", text));
      const isComma = !Number.isNaN(valueWith("comma", text));
      if (isPoint !== isComma) marks.add(isPoint ? "point" : "comma");
    }
  }
  return marks;
}
