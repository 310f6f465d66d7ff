import { foldNumber, looksNumeric } from "../number-syntax.ts";
import type { Row } from "../row.ts";

/** What programs and people write where a number is missing or has failed. */
const MISSING =
  /^(?:#?n[/.]a\.?|#na|<na>|nan|nat|null|nil|none|missing|no data|not \w+(?:ed|able)|unknown|undefined|tb[acd]|err(?:or)?|err:\d+|[-+]?inf(?:inity)?|#[a-z/0]+[!?]|#{2,}|[-—?.*∞]{1,3}|\\n|なし|不明|欠損|未定)$/i;
/** A number with a slip in it, or with a sign or short unit: `1.2.3`, `O.5`, `~3`, `$4`, `5mm`. */
const NEAR_NUMBER = /^[^\p{L}\p{N}#]{0,2}(?:[oO]\.?)?\d\P{L}*(?:\p{L}\P{L}*){0,3}$/u;
/** Dates, months and ranks begin with a digit, and yet belong in titles and headers. So does the `1:` of `Table 1:`. */
const LABEL = /^(?:\d{4}[-/.]\d\d?[-/.]\d|\d\d?[-/.]\d\d?[-/.]\d{4}|\d+(?:[年月日]|(?:st|nd|rd|th|Q\d|:)$))/;
const LONGEST_NEAR_NUMBER = 40;

/** How many rows show what a table's columns hold. */
export const SAMPLE_ROWS = 50;

export type CellTest = (cell: string) => boolean;

/** Whether a cell is a number, nearly one, or a mark for a missing one. */
export function isNearlyNumber(cell: string): boolean {
  if (looksNumeric(cell)) return true;
  if (cell.length > LONGEST_NEAR_NUMBER) return false;
  const text = foldNumber(cell);
  // Na is sodium.
  return MISSING.test(text) || /^(?:NA|na)$/.test(text) || (NEAR_NUMBER.test(text) && !LABEL.test(text));
}

/** The columns in which most filled cells of the first rows are data, as opposed to names and notes. */
export function dataColumns(rows: Row[], isData: CellTest): number[] {
  const balances: number[] = [];
  for (const { cells } of rows.slice(0, SAMPLE_ROWS)) {
    for (const [i, cell] of cells.entries())
      balances[i] = (balances[i] ?? 0) + (cell === "" ? 0 : isData(cell) ? 1 : -1);
  }
  return [...balances.keys()].filter((column) => balances[column] > 0);
}
