import { InputError, quote } from "@karakuri/core";
import {
  type Column,
  findColumn,
  headerOf,
  isNumbering,
  type Layout,
  layOut,
  looksNumeric,
  parseTable,
  type Row,
  SPACES,
  type Table,
  type TableOptions,
} from "@karakuri/table";
import type { Method } from "../model.ts";
import type { Example } from "../train.ts";
import { checkClassIsFirst, classDelimiter, seemsHeaded } from "./class-column.ts";
import { describeColumn, type EvidenceColumn, sightingsInRow, wordsIn } from "./sightings.ts";

const CLASS_HEADINGS = ["class", "label", "クラス", "分類", "ラベル"];
const WEIGHT_HEADINGS = ["sample weight", "uses", "重み", "weight"];
/** Only beside one of these alone is "weight" surely that of the row, and not of the thing. */
const TEXT_HEADINGS = ["text", "words", "features", "tokens", "message", "sentence", "evidence"];
/** pandas leaves its index with no heading, and calls that column the last of these when it reads the file. */
const IGNORED_HEADINGS = ["", "id", "unnamed: 0"];
const NO_WEIGHT = "none";
const COLUMN_NUMBER = /^[1-9]\d*$/;
const SEVERAL_WORDS = /\s\S+\s+\S/;

export interface TrainingFileOptions extends TableOptions {
  method?: Method;
  /** The heading of the class column, or its number from 1. */
  class?: string;
  /** The heading or the number of the weight column, or `none`. */
  weight?: string;
}

/** A training file whose rows are turned into examples one at a time, since all of them take far more memory. */
export interface TrainingRows {
  rows: Row[];
  exampleOf(row: Row): Example;
  /** The one asked for, or else the one that suits the file. */
  method: Method;
  /** The columns that held evidence, if the file is a table. */
  columns: EvidenceColumn[];
}

export interface TrainingData extends Pick<TrainingRows, "method" | "columns"> {
  examples: Example[];
}

function readLabel(row: Row, column: Column): string {
  return column.read(row, (cell) => cell || undefined, "a name");
}

/** The column that an option gives, by its heading or else by its number. */
function givenColumn(layout: Layout, given: string): Column {
  const column = layout.find([given]) ?? layout.columns[Number(given) - 1];
  if (column) return column;
  const fault = COLUMN_NUMBER.test(given)
    ? `there is no column ${given}`
    : `no column is headed ${quote(given)}`;
  throw new InputError(fault, { line: layout.header?.line });
}

/** @param others The columns but for the class. */
function findWeightColumn(layout: Layout, others: Column[], given: string | undefined): Column | undefined {
  if (given !== undefined) return given === NO_WEIGHT ? undefined : givenColumn(layout, given);
  const column = layout.find(WEIGHT_HEADINGS);
  if (!column || !layout.rows.some((row) => looksNumeric(column.text(row)))) return undefined;
  if (column.key !== "weight") return column;
  if (!column.unit && others.every((other) => other === column || TEXT_HEADINGS.includes(other.key)))
    return column;
  throw new InputError(
    `the column ${quote(column.heading)} may weigh the rows or be evidence; give --weight weight or --weight ${NO_WEIGHT}`,
    { line: layout.header?.line },
  );
}

/** Whether a column is free text: most cells have several words, and few come twice, as categories would. */
function isProse(cells: string[]): boolean {
  return 2 * new Set(cells.filter((cell) => SEVERAL_WORDS.test(cell))).size > cells.length;
}

function suitableMethod(evidence: string[][]): Method {
  return evidence.length > 1 && !evidence.some(isProse) ? "categorical" : "present";
}

function readColumns(layout: Layout, options: TrainingFileOptions): TrainingRows {
  const { header, rows } = layout;
  const named = options.class === undefined ? layout.find(CLASS_HEADINGS) : undefined;
  const { index } = named ?? givenColumn(layout, options.class ?? "1");
  const others = layout.columns.filter(
    (column) =>
      column.index !== index && !(header && IGNORED_HEADINGS.includes(column.heading.toLowerCase())),
  );
  const weights = findWeightColumn(layout, others, options.weight);
  const evidence = others.filter((column) => column !== weights);
  const cellsOf = (column: Column): string[] => rows.map((row) => column.text(row));
  const method = options.method ?? suitableMethod(evidence.map(cellsOf));
  const columns: (EvidenceColumn | undefined)[] = layout.columns.map(() => undefined);
  for (const column of evidence)
    columns[column.index] = describeColumn(column.heading || column.name, cellsOf(column), method);
  const classes = layout.at(index, "the class");
  const exampleOf = (row: Row): Example => ({
    sightings: sightingsInRow(row, columns, layout),
    label: readLabel(row, classes),
    weight: weights?.number(row, { min: 0 }) ?? 1,
  });
  return { rows, exampleOf, method, columns: columns.filter((column) => column !== undefined) };
}

/** Whether the second cell of each row is its weight. */
function hasWeights(rows: Row[], heading: string | undefined): boolean {
  if (heading === NO_WEIGHT) return false;
  const unweighted = rows.filter(({ cells }) => !looksNumeric(cells[1] ?? ""));
  // A few texts begin with a number by chance.
  if (heading === undefined && 2 * unweighted.length > rows.length) return false;
  if (unweighted.length === 0) return true;
  throw new InputError(
    `other rows have a weight after the class, and this has none; add it, or give --weight ${NO_WEIGHT}`,
    { line: unweighted[0].line },
  );
}

function readLabelledRows(layout: Layout, options: TrainingFileOptions): TrainingRows {
  const { rows } = layout;
  const method = options.method ?? "present";
  const isWeighted = rows.length > 0 && hasWeights(rows, options.weight);
  const [classes, weights] = [layout.at(0, "the class"), layout.at(1, "the weight")];
  const exampleOf = (row: Row): Example => ({
    label: readLabel(row, classes),
    weight: isWeighted ? weights.number(row, { min: 0 }) : 1,
    sightings: wordsIn(row.cells.slice(isWeighted ? 2 : 1).join("\t")),
  });
  if (rows.length > 0 && rows.every((row) => exampleOf(row).sightings.length === 0))
    throw new InputError("no row has a feature; expected a class and then words on each line");
  if (
    method === "categorical" &&
    rows.some((row) => exampleOf(row).sightings.some(({ feature }) => !feature.includes("=")))
  ) {
    throw new InputError(
      "the categorical method needs a header with a class column, or features written as column=value",
    );
  }
  return { rows, exampleOf, method, columns: [] };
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
