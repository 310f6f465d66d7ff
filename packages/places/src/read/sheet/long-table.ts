import { InputError } from "@karakuri/core";
import { isClosingLabel, parseTable, type Row, rowsOfPiece, type Table } from "@karakuri/table";
import type { Network } from "../../network.ts";
import type { ReadOptions } from "../options.ts";

/** From here on, all of a table's cells at once would take far more memory than its places. */
const LONG_CHARACTERS = 1 << 21;
const HEAD_CHARACTERS = 1 << 18;
/** Small, so that a piece's cells are garbage before the collector would have to move them. */
const PIECE_CHARACTERS = 1 << 15;

type Reader = (head: Table, later: Iterable<Row[]>) => Network | undefined;

/**
 * Reads a long table of places a piece at a time, with its columns chosen from the first. Returns undefined if
 * the table is short, or has a fault, totals or anything else that takes a look at the whole.
 */
export function readInPieces(text: string, options: ReadOptions, read: Reader): Network | undefined {
  if (text.length < LONG_CHARACTERS) return undefined;
  const warnings: string[] = [];
  const headEnd = lineEndAfter(text, HEAD_CHARACTERS);
  try {
    const head = parseTable(text.slice(0, headEnd), {
      ...options,
      onWarning: (message) => warnings.push(message),
    });
    const network = read(head, laterRows(text, headEnd, head));
    if (network) for (const message of warnings) options.onWarning?.(message);
    return network;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

function lineEndAfter(text: string, index: number): number {
  return text.indexOf("\n", index) + 1 || text.length;
}

function* laterRows(text: string, headEnd: number, head: Table): Generator<Row[]> {
  let linesBefore = 0;
  let last: Row | undefined;
  for (
    let start = 0, end = headEnd;
    start < text.length;
    start = end, end = lineEndAfter(text, end + PIECE_CHARACTERS)
  ) {
    if (start > 0) {
      const rows = rowsOfPiece({ text: text.slice(start, end), linesBefore }, head);
      last = rows.at(-1) ?? last;
      yield rows;
    }
    for (let at = start; at < end; at = lineEndAfter(text, at)) linesBefore++;
  }
  if (last?.cells.some(isClosingLabel)) throw new InputError("may end in totals");
}
