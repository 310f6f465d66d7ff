import { InputError, quote } from "@karakuri/core";
import {
  findColumn,
  findHeader,
  headingKey,
  looksNumeric,
  parseTable,
  type Row,
  SPACES,
  type Table,
  type TableOptions,
  withoutTitle,
} from "@karakuri/table";
import type { Method } from "../model.ts";
import type { Example } from "../train.ts";
import { classDelimiter } from "./class-delimiter.ts";
import { type Column, describeColumn, readAmount, sightingsInRow, wordsIn } from "./sightings.ts";

const CLASS_HEADINGS = ["class", "label", "クラス", "分類", "ラベル"];
const WEIGHT_HEADINGS = ["weight", "sample weight", "uses", "重み"];
/** Beside these, a weight is as likely that of the thing as that of the row. */
const MEASURE_HEADINGS = ["height", "length", "age", "size", "身長"];
/** pandas leaves its index with no heading, and calls that column the last of these when it reads the file. */
const IGNORED_HEADINGS = ["", "id", "unnamed: 0"];
const NO_WEIGHT = "none";
const NO_HEADER = "1";
const SEVERAL_WORDS = /\s\S+\s+\S/;

export interface TrainingFileOptions extends TableOptions {
  method?: Method;
  /** The heading of the class column, or `1` for a file with no header. */
  class?: string;
  /** The heading of the weight column, or `none`. */
  weight?: string;
}

/** A training file whose rows are turned into examples one at a time, since all of them take far more memory. */
export interface TrainingRows {
  rows: Row[];
  exampleOf(row: Row): Example;
  /** The one asked for, or else the one that suits the file. */
  method: Method;
  /** The columns that held evidence, if the file has a header. */
  columns: Column[];
}

export interface TrainingData extends Pick<TrainingRows, "method" | "columns"> {
  examples: Example[];
}

function readLabel({ cells, line }: Row, column: number): string {
  if (!cells[column]) throw new InputError("the class is empty", { line });
  return cells[column];
}

function findWeightColumn(header: Row, body: Row[], heading: string | undefined): number {
  if (heading === NO_WEIGHT) return -1;
  const column = findColumn(header, heading ? [heading] : WEIGHT_HEADINGS);
  if (heading === undefined) {
    if (!body.some(({ cells }) => looksNumeric(cells[column] ?? ""))) return -1;
    if (headingKey(header.cells[column]) !== "weight" || findColumn(header, MEASURE_HEADINGS) < 0)
      return column;
    const message = `the column "weight" may weigh the rows or be evidence; give --weight weight or --weight ${NO_WEIGHT}`;
    throw new InputError(message, { line: header.line });
  }
  if (column < 0) throw new InputError(`no column is headed ${quote(heading)}`, { line: header.line });
  return column;
}

/** Whether a column is free text: most cells have several words, and few come twice, as categories would. */
function isProse(cells: string[]): boolean {
  return 2 * new Set(cells.filter((cell) => SEVERAL_WORDS.test(cell))).size > cells.length;
}

function suitableMethod(evidence: string[][]): Method {
  return evidence.length > 1 && !evidence.some(isProse) ? "categorical" : "present";
}

function readColumns(
  { numbers }: Table,
  header: Row,
  body: Row[],
  options: TrainingFileOptions,
): TrainingRows {
  const classColumn = findColumn(header, options.class ? [options.class] : CLASS_HEADINGS);
  const weightColumn = findWeightColumn(header, body, options.weight);
  const holdsEvidence = header.cells.map(
    (name, i) => i !== classColumn && i !== weightColumn && !IGNORED_HEADINGS.includes(name.toLowerCase()),
  );
  const cellsOf = (column: number): string[] => body.map(({ cells }) => cells[column] ?? "");
  const method =
    options.method ?? suitableMethod(holdsEvidence.flatMap((holds, i) => (holds ? [cellsOf(i)] : [])));
  const columns = header.cells.map((name, i) =>
    holdsEvidence[i] ? describeColumn(name, cellsOf(i), method) : undefined,
  );
  const exampleOf = (row: Row): Example => ({
    sightings: sightingsInRow(row, columns, numbers),
    label: readLabel(row, classColumn),
    weight: weightColumn < 0 ? 1 : readAmount(numbers, row, weightColumn, "the weight"),
  });
  return { rows: body, exampleOf, method, columns: columns.filter((column) => column !== undefined) };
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

function readLabelledRows(text: string, guessed: Table, options: TrainingFileOptions): TrainingRows {
  const delimiter = options.delimiter ?? classDelimiter(guessed);
  const table = delimiter === guessed.delimiter ? guessed : parseTable(text, { ...options, delimiter });
  // Rows of words have no one width, so a title cannot be told from them.
  const rows = table.delimiter === SPACES ? table.rows : withoutTitle(table);
  const method = options.method ?? "present";
  const isWeighted = rows.length > 0 && hasWeights(rows, options.weight);
  const exampleOf = (row: Row): Example => ({
    label: readLabel(row, 0),
    weight: isWeighted ? readAmount(table.numbers, row, 1, "the weight") : 1,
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

/** Whether the rows look like a table of categories, whose first column need not be the class. */
function isUnlabelledTable({ delimiter, rows }: Table): boolean {
  const [first, ...others] = rows;
  if (delimiter === SPACES || others.length < 2 || first.cells.length < 2) return false;
  // A heading does not come again in its column, as a class or a value would.
  const isEven = others.every(({ cells }) => cells.length === first.cells.length);
  const isHeading = (cell: string, i: number): boolean =>
    !looksNumeric(cell) && others.every(({ cells }) => cells[i] !== cell);
  return (
    isEven &&
    first.cells.every(isHeading) &&
    new Set(others.map(({ cells }) => cells[0])).size < others.length
  );
}

/** Reads a table with a class column, or else lines of a class, perhaps a weight, and features. */
export function parseTrainingRows(text: string, options: TrainingFileOptions = {}): TrainingRows {
  const table = parseTable(text, options);
  if (options.class === NO_HEADER) return readLabelledRows(text, table, options);
  const headings = options.class ? [options.class] : CLASS_HEADINGS;
  const namesClass = (row: Row): boolean => row.cells.length > 1 && findColumn(row, headings) >= 0;
  // Between spaces, any row's words may include "class".
  const found = findHeader(
    table.rows,
    (row) =>
      namesClass(row) &&
      (table.delimiter !== SPACES ||
        (row === table.rows[0] && row.cells.length === table.rows[1]?.cells.length)),
  );
  if (found) return readColumns(table, found.header, found.body, options);
  if (options.class) throw new InputError(`no column is headed ${quote(options.class)}`);
  if (isUnlabelledTable({ ...table, rows: withoutTitle(table) })) {
    throw new InputError(
      `the file seems to have a header, but no column named class; give --class HEADING, or --class ${NO_HEADER} if it has none`,
    );
  }
  return readLabelledRows(text, table, options);
}

/** Like `parseTrainingRows`, with every example made. */
export function parseTraining(text: string, options: TrainingFileOptions = {}): TrainingData {
  const { rows, exampleOf, method, columns } = parseTrainingRows(text, options);
  return { examples: rows.map(exampleOf), method, columns };
}
