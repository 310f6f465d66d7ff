import { InputError, quote } from "@karakuri/core";
import {
  findHeader,
  headingKey,
  looksNumeric,
  type NumberReader,
  parseTable,
  type Row,
  SPACES,
  type TableOptions,
} from "@karakuri/table";
import { type Method, type Model, NameIndex, scaledToOne } from "../model.ts";
import { checkWidth, readAmount } from "./sightings.ts";

const PERCENT = /\s*[%％]$/;

function isPriorRow({ cells }: Row): boolean {
  return ["prior", "priors"].includes(headingKey(cells[0]));
}

function readShares(row: Row, classes: string[], numbers: NumberReader): number[] {
  checkWidth(row, classes.length + 1);
  const bare = { ...row, cells: row.cells.map((cell) => cell.replace(PERCENT, "")) };
  return classes.map((name, c) => {
    const what = `${row.cells[0]} for ${name}`;
    const share = readAmount(numbers, bare, c + 1, what) / (PERCENT.test(row.cells[c + 1]) ? 100 : 1);
    if (share <= 1 || isPriorRow(row)) return share;
    throw new InputError(
      `${what} is ${quote(row.cells[c + 1])}; expected 0 to 1, or a percentage with its %`,
      { line: row.line },
    );
  });
}

function checkDistinct(names: string[], lineOf: (index: number) => number): void {
  const index = new NameIndex();
  const bad = names.findIndex((name, i) => name === "" || index.add(name) !== i);
  if (bad < 0) return;
  throw new InputError(names[bad] === "" ? "a name is missing" : `${quote(names[bad])} comes twice`, {
    line: lineOf(bad),
  });
}

/** Reads a table with a column for each class, a row for each feature, and a row named `prior`. */
export function parseLikelihoods(text: string, options: TableOptions & { method?: Method } = {}): Model {
  const { rows, numbers, delimiter } = parseTable(text, options);
  const priorRow = rows.find(isPriorRow);
  if (!priorRow)
    throw new InputError(
      'there is no row named "prior"; expected a column for each class and a row for each feature',
    );
  const width = priorRow.cells.length;
  // The header may lack its corner. Between spaces, a title may have as many words, so it must stand over numbers.
  const isHeader = (row: Row): boolean => {
    const below = rows[rows.indexOf(row) + 1]?.cells.at(-1) ?? "";
    const isFull = row.cells.length >= width - 1 && row.cells.slice(1 - width).every(Boolean);
    return isFull && (delimiter !== SPACES || looksNumeric(below.replace(PERCENT, "")));
  };
  const table = findHeader(rows, isHeader);
  if (!table || table.header === priorRow || width < 2)
    throw new InputError("expected a header that names the classes", { line: rows[0].line });
  const { header, body } = table;
  if (header.cells.length !== width - 1) checkWidth(header, width);
  const classes = header.cells.slice(1 - width);
  checkDistinct(classes, () => header.line);
  checkDistinct(
    body.map((row) => (isPriorRow(row) ? "prior" : row.cells[0])),
    (i) => body[i].line,
  );

  const featureRows = body.filter((row) => row !== priorRow);
  return {
    method: options.method ?? "present",
    classes,
    priors: scaledToOne(readShares(priorRow, classes, numbers)),
    features: featureRows.map(({ cells }) => cells[0]),
    likelihoods: Float64Array.from(featureRows.flatMap((row) => readShares(row, classes, numbers))),
  };
}
