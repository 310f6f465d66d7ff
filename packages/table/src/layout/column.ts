import { InputError, quote } from "@karakuri/core";
import type { Row } from "../row.ts";
import type { Table } from "../table.ts";
import { headingKey, unitOf } from "./headings.ts";

export interface NumberRange {
  min?: number;
  max?: number;
  whole?: boolean;
}

const LETTERS = 26;

/** `A`, `B` … `AA`, for a column counted from 0. */
function lettersOf(index: number): string {
  const before = index < LETTERS ? "" : lettersOf(Math.floor(index / LETTERS) - 1);
  return before + String.fromCharCode("A".charCodeAt(0) + (index % LETTERS));
}

function describeRange({ min, max, whole }: NumberRange): string {
  if (min === undefined)
    return `${whole ? "a whole number " : ""}${max === undefined ? "" : `up to ${max}`}`.trim();
  if (max === undefined) return `${whole ? "a whole number of " : ""}${min} or more`;
  return `${whole ? "a whole number from " : ""}${min} to ${max}`;
}

/** `column 3`, or in a workbook `column C`, by its place in the file. */
export function columnLabel({ sheet, span }: Table, index: number): string {
  const inFile = span.first + index;
  return `column ${sheet === undefined ? inFile + 1 : lettersOf(inFile)}`;
}

/** One column of a table. It reads a row's cell, and its errors give the line and the column. */
export class Column {
  constructor(
    private readonly table: Table,
    /** Its place among a row's cells. */
    readonly index: number,
    /** What errors and outputs call it. Never empty. */
    readonly name: string,
    /** As the file has it. Empty if there is none. */
    readonly heading: string,
  ) {}

  /** The heading in the form to compare. */
  get key(): string {
    return headingKey(this.heading);
  }

  /** `kg`, under the heading `Weight (kg)`. */
  get unit(): string | undefined {
    return unitOf(this.heading);
  }

  text({ cells }: Row): string {
    return cells[this.index] ?? "";
  }

  /** A finite number, within any range that is given. */
  number(row: Row, range?: NumberRange): number {
    const value = this.table.numbers.parse(this.text(row), row.line);
    if (!Number.isFinite(value)) throw this.error(row, "a number");
    if (!range) return value;
    const { min = -Infinity, max = Infinity, whole } = range;
    if (value >= min && value <= max && (!whole || Number.isInteger(value))) return value;
    throw this.error(row, describeRange(range));
  }

  /** A value of the reader's own kind. `parse` gives undefined for a bad cell. */
  read<Value>(row: Row, parse: (cell: string) => Value | undefined, expected: string): Value {
    const value = parse(this.text(row));
    if (value === undefined) throw this.error(row, expected);
    return value;
  }

  /** Such as `latitude is "n/a"; expected a number (column 3)`. */
  error(row: Row, expected: string): InputError {
    const cell = this.text(row);
    const column = columnLabel(this.table, this.index);
    const fault = `${this.name} is ${cell === "" ? "empty" : quote(cell)}; expected ${expected}`;
    return new InputError(this.name === column ? fault : `${fault} (${column})`, { line: row.line });
  }
}
