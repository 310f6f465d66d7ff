import type { Column, Row, TableOptions } from "@karakuri/table";
import type { Method } from "../../model.ts";
import type { Example } from "../../train.ts";
import type { EvidenceColumn } from "../sightings.ts";

export const NO_WEIGHT = "none";
export const COLUMN_NUMBER = /^[1-9]\d*$/;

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

export function readLabel(row: Row, column: Column): string {
  return column.read(row, (cell) => cell || undefined, "a name");
}
