export interface Row {
  /** Without the white space round them. */
  cells: string[];
  /** Where the row begins, counted from 1. */
  line: number;
}

/** A line that begins `# `, cut into cells in case it is a row after all. */
export interface Comment extends Row {
  /** A space follows a delimiter in it, as in a sentence. */
  isProse: boolean;
}

/** Columns of a file, from `first` up to, but not including, `end`. */
export interface Span {
  first: number;
  end: number;
}

/** Markdown's headings and fences count too. `### 2 3` does not: a spreadsheet shows that for too wide a number. */
export const COMMENT = /^\s*(# |#+ +[^\s\d-]|#+\s*$|```\w*\s*$)/;

export function filledCells({ cells }: Row): string[] {
  return cells.filter(Boolean);
}

/** The number of cells that most rows have, and how many have it. A tie goes to the wider. */
export function usualWidth(widths: number[]): { width: number; rows: number } {
  const counts = new Map<number, number>();
  for (const width of widths) counts.set(width, (counts.get(width) ?? 0) + 1);
  const [width, rows] = [...counts].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0] ?? [0, 0];
  return { width, rows };
}

/** The columns that hold something. A title in the margin does not widen them. */
export function filledSpan(rows: Row[]): Span {
  const top = rows.findIndex(
    (row, i) => i === rows.length - 1 || !row.cells[0] || filledCells(row).length > 1,
  );
  const isTitled = top > 0 && !rows[top].cells[0];
  let first = Infinity;
  let end = 0;
  for (let i = isTitled ? top : 0; i < rows.length; i++) {
    first = Math.min(first, rows[i].cells.findIndex(Boolean));
    end = Math.max(end, rows[i].cells.findLastIndex(Boolean) + 1);
  }
  return { first: Math.min(first, end), end };
}

/** Cuts a row down to the given columns, unless that would lose something. */
export function dropMargins(row: Row, { first, end }: Span): void {
  const { cells } = row;
  if (first === 0 && cells.length <= end) return;
  if (cells.findIndex(Boolean) >= first && cells.findLastIndex(Boolean) < end)
    row.cells = cells.slice(first, end);
}
