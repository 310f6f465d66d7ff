import { InputError, quote } from "@karakuri/core";
import {
  findColumn,
  headerOf,
  isNumbering,
  layOut,
  parseTable,
  type Row,
  SPACES,
  type Table,
} from "@karakuri/table";
import type { Example } from "../../train.ts";
import { checkClassIsFirst, classDelimiter, seemsHeaded } from "./class-column.ts";
import { CLASS_HEADINGS, readColumns } from "./columns.ts";
import { readLabelledRows } from "./lines.ts";
import { COLUMN_NUMBER, type TrainingFileOptions, type TrainingRows } from "./rows.ts";

export interface TrainingData extends Pick<TrainingRows, "method" | "columns"> {
  examples: Example[];
}

/** Whether a row has the heading of the class column. */
export function namesClass(row: Row, given: string | undefined): boolean {
  if (given === undefined || !COLUMN_NUMBER.test(given))
    return row.cells.length > 1 && findColumn(row, given === undefined ? CLASS_HEADINGS : [given]) >= 0;
  // pandas heads columns with their numbers, from 0.
  const isNumbered =
    row.cells.length > 2 && row.cells.includes("0") && isNumbering(row.cells.filter(Boolean));
  return isNumbered || namesClass(row, undefined);
}

/** Any row's words may include "class", so the header is the first row that is as full. */
function findClassHeader(table: Table, given: string | undefined): Row | undefined {
  const { rows, delimiter } = table;
  const header = headerOf(table, (row) => namesClass(row, given));
  if (!header) return undefined;
  if (delimiter === SPACES)
    return header === rows[0] && header.cells.length === rows[1]?.cells.length ? header : undefined;
  const countFilled = ({ cells }: Row): number => cells.filter(Boolean).length;
  return rows.some((row) => row.line < header.line && countFilled(row) >= countFilled(header))
    ? undefined
    : header;
}

/**
 * Reads a table with a class column, or else lines of a class, perhaps a weight, and features.
 *
 * @param text What the table was cut from, if it may have to be cut again.
 */
export function trainingRowsIn(table: Table, options: TrainingFileOptions, text?: string): TrainingRows {
  const header = findClassHeader(table, options.class);
  const wanted = { isHeader: (row: Row): boolean => row === header, holdsWords: true };
  if (header || table.header === "yes") return readColumns(layOut(table, wanted), options);
  if (options.class !== undefined && !COLUMN_NUMBER.test(options.class))
    throw new InputError(`no column is headed ${quote(options.class)}`);

  const { rows } = layOut({ ...table, onWarning: undefined }, wanted);
  const classColumn = Number(options.class ?? 1) - 1;
  const isHeaded = (column: number): boolean => table.delimiter !== SPACES && seemsHeaded(rows, column);
  if (!table.header && (isHeaded(classColumn) || (!options.class && isHeaded(rows[0]?.cells.length - 1)))) {
    const advice = options.class ? "--header yes" : "--class HEADING";
    throw new InputError(
      `the file seems to have a header, but no column named class; give ${advice}, or --header no if it has none`,
    );
  }
  if (classColumn > 0) return readColumns(layOut(table, wanted), options);
  if (!options.class) checkClassIsFirst(rows, table);
  const delimiter = options.delimiter || text === undefined ? table.delimiter : classDelimiter(rows, table);
  const recut =
    text === undefined || delimiter === table.delimiter ? table : parseTable(text, { ...options, delimiter });
  return readLabelledRows(layOut(recut, wanted), options);
}

/** The examples in a training file's text. */
export function parseTraining(text: string, options: TrainingFileOptions = {}): TrainingData {
  const { rows, exampleOf, method, columns } = trainingRowsIn(parseTable(text, options), options, text);
  return { examples: rows.map(exampleOf), method, columns };
}
