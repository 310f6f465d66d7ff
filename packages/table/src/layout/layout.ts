import { InputError, quote } from "@karakuri/core";
import { filledCells, type Row } from "../row.ts";
import type { Table } from "../table.ts";
import { headerWithUnits, withoutFootnotes } from "./annotations.ts";
import { type CellTest, isNearlyNumber } from "./cells.ts";
import { Column, columnLabel } from "./column.ts";
import { merged, rowsAmongComments } from "./comments.ts";
import { findColumn } from "./headings.ts";
import { headerOf, isUnderline, type Top, topOfData, topOfWords } from "./top.ts";
import { withoutTotals } from "./totals.ts";

/** What a reader knows of the table that it wants. */
export interface Wanted {
  /** Whether a row holds the headings that it knows. */
  isHeader?(row: Row): boolean;
  /** Whether a cell is data though it is no number, such as `35°N` or `9:00`. */
  isValue?(cell: string): boolean;
  /** Its rows need hold no number, so a row of words is no sign of a header. */
  holdsWords?: boolean;
  /** The first line may give the number of rows, as programs often write it. */
  mayBeCounted?: boolean;
  /** It checks the rows' widths itself. Otherwise one that is wider than a known header is an error. */
  isRagged?: boolean;
}

/** A table's data, and the columns that read it. */
export class Layout {
  private named: Column[] | undefined;

  constructor(
    private readonly table: Table,
    /** No titles, headers, comments or totals. */
    readonly rows: Row[],
    readonly header: Row | undefined,
    /** Whether the header is one that the reader knows. If not, it reads by position. */
    readonly isKnown: boolean,
  ) {}

  /** One for each heading, or for each cell of the first row. No two have the same name. */
  get columns(): Column[] {
    const names = new Set<string>();
    this.named ??= ((this.header ?? this.rows[0])?.cells ?? []).map((_, i) => {
      let name = this.header?.cells[i] || columnLabel(this.table, i);
      while (names.has(name)) name = `${name} (${i + 1})`;
      names.add(name);
      return this.at(i, name);
    });
    return this.named;
  }

  /** The column that has the first of these headings to be found. */
  find(names: readonly string[]): Column | undefined {
    return this.header && this.columns[findColumn(this.header, names)];
  }

  /** A column by its place, with the name that errors should give it. */
  at(index: number, name = columnLabel(this.table, index)): Column {
    return new Column(this.table, index, name, this.header?.cells[index] ?? "");
  }

  /** The columns to carry along: those that are not in `used`, and have a heading or a filled cell. */
  others(used: readonly (Column | undefined)[]): Column[] {
    return this.columns.filter(
      (column) =>
        !used.some((other) => other?.index === column.index) &&
        (column.heading !== "" || this.rows.some((row) => column.text(row) !== "")),
    );
  }
}

function withoutCount(rows: Row[]): Row[] {
  const isCount = rows.length > 2 && filledCells(rows[0]).join(" ") === String(rows.length - 1);
  return isCount && filledCells(rows[1]).length > 1 ? rows.slice(1) : rows;
}

function topUnder(header: Row, { rows }: Table): Top {
  const below = rows.findIndex(({ line }) => line > header.line);
  return below < 0
    ? { header, start: rows.length }
    : { header, start: below + Number(isUnderline(rows[below])) };
}

function reportSkipped(skipped: Row[], header: Row | undefined, { onWarning }: Table): void {
  const shown = (row: Row): string => `line ${row.line}, ${quote(filledCells(row).join(" "))},`;
  const titles = skipped.filter((row) => row !== header && !isUnderline(row));
  const more = titles.length > 1 ? ` and ${titles.length - 1} more` : "";
  if (titles.length > 0) onWarning?.(`took ${shown(titles[0])}${more} for a title`);
  if (header && skipped.includes(header)) onWarning?.(`took ${shown(header)} for a header`);
}

/** A row with too many cells has its values out of place. */
export function checkRowFits({ cells, line }: Row, header: Row, delimiter: string): void {
  const found = cells.findLastIndex(Boolean) + 1;
  if (found <= header.cells.length) return;
  throw new InputError(
    `has ${found} cells, but the header has ${header.cells.length}; quote a cell that holds ${quote(delimiter)}`,
    { line },
  );
}

/**
 * Finds where a table's data starts and ends, by the rules in docs/command-line.md. It reports what it leaves
 * out, so call it once; `headerOf` tells quietly whether a table is of a kind.
 */
export function layOut(table: Table, wanted: Wanted = {}): Layout {
  const isData: CellTest = (cell) => cell !== "" && (wanted.isValue?.(cell) || isNearlyNumber(cell));
  const known = wanted.isHeader && headerOf(table, wanted.isHeader);
  const { header, start } = known
    ? topUnder(known, table)
    : wanted.holdsWords
      ? topOfWords(table)
      : topOfData(table, isData);
  // Above a known header a title is no surprise, unless it looks like a row.
  const isNotable = (row: Row): boolean =>
    known ? row !== known && row.cells.filter(isData).length > 1 : !(table.header && row === header);
  reportSkipped(table.rows.slice(0, start).filter(isNotable), header, table);

  const headings = known?.cells.map((cell) => cell.toLowerCase());
  const isRepeat = ({ cells }: Row): boolean =>
    headings?.every((heading, i) => heading === cells[i]?.toLowerCase()) ?? false;
  let rows = table.rows.filter((row, i) => i >= start && !isRepeat(row));
  if (wanted.mayBeCounted && !known) rows = withoutCount(rows);
  if (known || !wanted.holdsWords) {
    const comments = table.comments.filter((row) => row.line > (header?.line ?? 0) && !isRepeat(row));
    rows = merged(rows, rowsAmongComments(comments, rows, table, isData));
  }
  const withUnits = known && headerWithUnits(known, rows, isData);
  if (withUnits) rows = rows.slice(1);
  if (known) rows = withoutFootnotes(rows, table, isData);
  if (known && !wanted.isRagged) for (const row of rows) checkRowFits(row, known, table.delimiter);
  return new Layout(table, withoutTotals(rows, table, isData), withUnits ?? header, known !== undefined);
}
