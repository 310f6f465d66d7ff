import type { DecimalMark } from "./number-syntax.ts";
import { NumberReader } from "./numbers.ts";
import { type Comment, dropMargins, filledSpan, type Row, type Span } from "./row.ts";

export interface TableOptions {
  /** One character; a space means any run of white space. Found from the text if left out. */
  delimiter?: string;
  /** The delimiters to choose among. The first is taken if the text holds none of them. */
  candidates?: readonly string[];
  decimal?: DecimalMark;
  /** Whether the first row below any title is a header. Found from the rows if left out. */
  header?: "yes" | "no";
  /** A workbook's sheet, by its name or its number from 1. */
  sheet?: string;
  /** Hears of what was left out, and of what was kept against appearances. */
  onWarning?: (message: string) => void;
}

/** A file cut into cells. `layOut` finds the data among them. */
export interface Table extends Pick<TableOptions, "header" | "onWarning"> {
  /** Every row that holds something, titles and headers included, but no comments. */
  rows: Row[];
  comments: Comment[];
  /** For a workbook, a tab. */
  delimiter: string;
  numbers: NumberReader;
  /** The file's columns that the rows hold. */
  span: Span;
  /** The name of the sheet, if the file is a workbook. */
  sheet?: string;
}

/** The table that a file's cells make, without its empty outer columns. */
export function tableOf(
  cut: Pick<Table, "rows" | "comments" | "delimiter" | "sheet">,
  { decimal, header, onWarning }: TableOptions,
): Table {
  const { rows, comments, delimiter, sheet } = cut;
  const span = filledSpan(rows);
  for (const row of [rows, comments].flat()) dropMargins(row, span);
  const source = sheet !== undefined ? "workbook" : delimiter === ";" ? "semicolons" : "text";
  return { ...cut, span, numbers: new NumberReader(rows, decimal, source), header, onWarning };
}
