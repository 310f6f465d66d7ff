import Papa from "papaparse";

export type Cell = string | number | boolean | null | undefined;

/** What a spreadsheet would run as a formula, or what would read back as one. A signed number is not one. */
const FORMULA = /^(?![-+]?\d+(?:[.,]\d+)?(?:e[-+]?\d+)?$)'*\s*[-=+@\t\r－＝＋＠]/i;

/** One line of CSV, with its LF. Text that would start a formula gets a leading apostrophe. */
export function csvLine(cells: readonly Cell[], delimiter = ","): string {
  // Quoted, a semicolon or tab cannot start a new cell in a spreadsheet that splits on it, nor # a comment.
  const quotes = (cell: unknown): boolean => typeof cell === "string" && /[;\t]|^#/.test(cell);
  return `${Papa.unparse([cells], { delimiter, quotes, escapeFormulae: FORMULA })}\n`;
}

/** A cell as it was before `csvLine` wrote it. */
export function withoutApostrophe(cell: string): string {
  return cell.startsWith("'") && FORMULA.test(cell.slice(1)) ? cell.slice(1).trim() : cell;
}
