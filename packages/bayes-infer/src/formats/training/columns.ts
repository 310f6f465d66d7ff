// A training file that is a table: a column for the class, perhaps one of weights, and the rest for evidence.
import { InputError, quote } from "@karakuri/core";
import { type Column, type Layout, looksNumeric, type Row } from "@karakuri/table";
import type { Method } from "../../model.ts";
import type { Example } from "../../train.ts";
import { cutsOf } from "../ranges.ts";
import { describeColumn, type EvidenceColumn, sightingsInRow } from "../sightings.ts";
import { COLUMN_NUMBER, NO_WEIGHT, readLabel, type TrainingFileOptions, type TrainingRows } from "./rows.ts";

export const CLASS_HEADINGS = ["class", "label", "クラス", "分類", "ラベル"];
const WEIGHT_HEADINGS = ["sample weight", "uses", "重み", "weight"];
/** Only beside one of these alone is "weight" surely that of the row, and not of the thing. */
const TEXT_HEADINGS = ["text", "words", "features", "tokens", "message", "sentence", "evidence"];
/** pandas leaves its index with no heading, and calls that column the last of these when it reads the file. */
const IGNORED_HEADINGS = ["", "id", "unnamed: 0"];
const SEVERAL_WORDS = /\s\S+\s+\S/;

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

export function readColumns(layout: Layout, options: TrainingFileOptions): TrainingRows {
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
  // Whoever names the method gets CategoricalNB as it is.
  const takesRanges = method === "categorical" && !options.method;
  for (const column of evidence) {
    columns[column.index] = {
      ...describeColumn(column.heading || column.name, cellsOf(column), method),
      cuts: takesRanges ? cutsOf(column, rows) : undefined,
    };
  }
  const classes = layout.at(index, "the class");
  const exampleOf = (row: Row): Example => ({
    sightings: sightingsInRow(row, columns, layout),
    label: readLabel(row, classes),
    weight: weights?.number(row, { min: 0 }) ?? 1,
  });
  return { rows, exampleOf, method, columns: columns.filter((column) => column !== undefined) };
}
