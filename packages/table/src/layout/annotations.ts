// What people write round a table's rows: units under its header, and footnotes at its end.
import { filledCells, type Row } from "../row.ts";
import type { Table } from "../table.ts";
import { type CellTest, dataColumns, SAMPLE_ROWS } from "./cells.ts";
import { unitOf } from "./headings.ts";

const BRACKETED = /^[([]([^()[\]]+)[)\]]$/;
const UNIT =
  /^(?:(?:decimal )?deg(?:rees)?(?: ?[nsew])?|° ?[nsew]?|[mck]?m[23]?|ft|mi|k?g|t|lbs?|l|s|sec|mins?|minutes|h|hrs?|hours|h?h:mm|pcs|%|度|分|個)$/i;
const LABELLED_NOTE = /^(?:(?:notes?|sources?|n\.?b\.?|注|備考|出典) ?\d?[:：]|※)/i;
const MARKED_NOTE = /^(?:[*†‡¹²³]|[([]\d[)\]]|(?:printed|generated|exported|updated|prepared)\b)/i;
const SENTENCE = /(?:\S+ ){4}\S+[.!]$|。$/;

/** The header with the units of the first row in brackets, if that row holds nothing else. */
export function headerWithUnits(header: Row, rows: Row[], isData: CellTest): Row | undefined {
  const units = rows[0]?.cells.map((cell) => (cell === "-" ? "" : cell.normalize("NFKC"))) ?? [];
  if (!units.every((unit) => unit === "" || BRACKETED.test(unit) || UNIT.test(unit))) return undefined;
  // Over a column of words, `m` and `l` are values like any other.
  const columns = dataColumns(rows.slice(1, SAMPLE_ROWS), isData);
  const isOverWords = (unit: string, i: number): boolean =>
    UNIT.test(unit) && !columns.includes(i) && rows.some(({ cells }, row) => row > 0 && cells[i]);
  if (units.some(isData) || units.some(isOverWords) || !columns.some((i) => units[i])) return undefined;
  const cells = header.cells.map((heading, i) =>
    units[i] && !unitOf(heading) ? `${heading} (${units[i].replace(BRACKETED, "$1")})` : heading,
  );
  return { ...header, cells };
}

/** Leaves out closing remarks. A bare name is none: it is a row that lacks its figures. */
export function withoutFootnotes(rows: Row[], { onWarning }: Table, isData: CellTest): Row[] {
  const textOf = (row: Row): string => filledCells(row).join(" ");
  const isRemark = (row: Row): boolean =>
    !row.cells.slice(1).some(isData) &&
    [LABELLED_NOTE, MARKED_NOTE, SENTENCE].some((pattern) => pattern.test(textOf(row)));
  const end = rows.findLastIndex((row) => !isRemark(row)) + 1;
  if (end === 0 || end === rows.length) return rows;
  const isSetApart = rows[end].line > rows[end - 1].line + 1 || LABELLED_NOTE.test(textOf(rows[end]));
  const hasFigures = dataColumns(rows.slice(0, end), isData).some((column) => column > 0);
  if (!isSetApart || !hasFigures) return rows;
  onWarning?.(`took the text from line ${rows[end].line} on for footnotes`);
  return rows.slice(0, end);
}
