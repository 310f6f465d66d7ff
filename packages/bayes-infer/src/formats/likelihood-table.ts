import { InputError, quote } from "@karakuri/core";
import {
  type Column,
  headingKey,
  layOut,
  looksNumeric,
  parseTable,
  type Row,
  SPACES,
  type Table,
  type TableOptions,
} from "@karakuri/table";
import { type Method, type Model, NameIndex, scaledToOne } from "../model.ts";
import { checkWidth } from "./sightings.ts";

const PERCENT = /\s*[%％]$/;

export function isPriorRow({ cells }: Row): boolean {
  return ["prior", "priors"].includes(headingKey(cells[0]));
}

function readShares(row: Row, classes: Column[]): number[] {
  checkWidth(row, classes.length + 1);
  const bare = { ...row, cells: row.cells.map((cell) => cell.replace(PERCENT, "")) };
  return classes.map((column) => {
    const share = column.number(bare, { min: 0 }) / (PERCENT.test(column.text(row)) ? 100 : 1);
    if (share <= 1 || isPriorRow(row)) return share;
    throw column.error(row, "0 to 1, or a percentage with its %");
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

/** The model in a table with a column for each class, a row for each feature, and a row named `prior`. */
export function likelihoodsIn(table: Table, method: Method = "present"): Model {
  const priorRow = table.rows.find(isPriorRow);
  if (!priorRow)
    throw new InputError(
      'there is no row named "prior"; expected a column for each class and a row for each feature',
    );
  const width = priorRow.cells.length;
  const isShare = (cell = ""): boolean => looksNumeric(cell.replace(PERCENT, ""));
  // The header may lack its corner. Between spaces, a title may have as many words, so it must stand over numbers.
  const isHeader = (row: Row): boolean =>
    row.cells.length >= width - 1 &&
    row.cells.slice(1 - width).every(Boolean) &&
    (table.delimiter !== SPACES || table.rows[table.rows.indexOf(row) + 1]?.cells.slice(1).some(isShare));
  const layout = layOut(table, { isHeader, isValue: isShare, isRagged: true });
  const { header, rows } = layout;
  // Classes may be numbered, but not in fractions.
  const holdsShares = header?.cells.some((cell) => isShare(cell) && /[.,%]/.test(cell));
  if (!header || !rows.includes(priorRow) || width < 2 || (holdsShares && !table.header))
    throw new InputError("expected a header that names the classes", { line: table.rows[0].line });
  if (header.cells.length !== width - 1) checkWidth(header, width);
  const classes = header.cells.slice(1 - width);
  checkDistinct(classes, () => header.line);
  checkDistinct(
    rows.map((row) => (isPriorRow(row) ? "prior" : row.cells[0])),
    (i) => rows[i].line,
  );

  const sharesOf = (row: Row): number[] =>
    readShares(
      row,
      classes.map((name, c) => layout.at(c + 1, `${row.cells[0]} for ${name}`)),
    );
  const featureRows = rows.filter((row) => row !== priorRow);
  return {
    method,
    classes,
    priors: scaledToOne(sharesOf(priorRow)),
    features: featureRows.map(({ cells }) => cells[0]),
    likelihoods: Float64Array.from(featureRows.flatMap(sharesOf)),
  };
}

/** `likelihoodsIn`, for text. */
export function parseLikelihoods(text: string, options: TableOptions & { method?: Method } = {}): Model {
  return likelihoodsIn(parseTable(text, options), options.method);
}
