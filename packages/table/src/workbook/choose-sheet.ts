import { InputError, quote } from "@karakuri/core";
import type { Wanted } from "../layout/layout.ts";
import { headerOf } from "../layout/top.ts";
import { looksNumeric } from "../number-syntax.ts";
import { COMMENT, type Row } from "../row.ts";
import { type Table, type TableOptions, tableOf } from "../table.ts";
import { openWorkbook, type Sheet } from "./workbook.ts";

function readSheet(sheet: Sheet, options: TableOptions): Table {
  const all = sheet.readRows();
  const isComment = ({ cells }: Row): boolean => COMMENT.test(cells[0]) && cells[0] !== "#";
  const rows = all.filter((row) => !isComment(row));
  const comments = all.filter(isComment).map((row) => ({ ...row, isProse: false }));
  return tableOf({ rows, comments, delimiter: "\t", sheet: sheet.name }, options);
}

function namedSheet(sheets: Sheet[], name: string): Sheet {
  const fold = (text: string): string => text.normalize("NFKC").trim().toLowerCase();
  const visible = sheets.filter(({ isHidden }) => !isHidden);
  const sheet = sheets.find((each) => fold(each.name) === fold(name)) ?? visible[Number(name) - 1];
  if (sheet) return sheet;
  const names = visible.map((each) => quote(each.name)).join(", ");
  throw new InputError(`has no sheet ${quote(name)}; expected one of ${names}, or its number`);
}

/** The first sheet with the wanted header; failing that, the first with data; failing that, the first with anything. */
function likeliestTable(sheets: Sheet[], options: TableOptions, { isHeader, holdsWords }: Wanted): Table {
  const holdsData = ({ rows }: Table): boolean =>
    rows.some(({ cells }) => holdsWords || cells.some(looksNumeric));
  const tables: Table[] = [];
  for (const sheet of sheets) {
    const table = readSheet(sheet, options);
    if (isHeader ? headerOf(table, isHeader) : holdsData(table)) return table;
    if (table.rows.length > 0) tables.push(table);
  }
  if (tables.length === 0) throw new InputError("is a workbook with nothing in it");
  return tables.find(holdsData) ?? tables[0];
}

/** One sheet of an XLSX workbook, cut into cells. A row's line is its number in the sheet. */
export function parseWorkbook(bytes: Uint8Array, options: TableOptions, wanted: Wanted): Table {
  const sheets = openWorkbook(bytes);
  if (options.sheet !== undefined) return readSheet(namedSheet(sheets, options.sheet), options);
  const visible = sheets.filter(({ isHidden }) => !isHidden);
  const table = likeliestTable(visible, options, wanted);
  if (visible.length > 1)
    options.onWarning?.(`read the sheet ${quote(table.sheet ?? "")}; --sheet chooses another`);
  return table;
}
