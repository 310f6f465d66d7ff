import type { Line } from "@karakuri/core";
import { isNearlyNumber } from "../layout/cells.ts";
import { merged, rowsAmongComments } from "../layout/comments.ts";
import { dropMargins, type Row } from "../row.ts";
import type { Table, TableOptions } from "../table.ts";
import { parseTable } from "./parse.ts";
import { splitRows } from "./split.ts";

/** A table too large to hold as text. Its first rows settle the delimiter and the decimal mark. */
export interface TableStream {
  head: Table;
  /** The rows after those of `head`. */
  rest: AsyncIterable<Row[]>;
}

const HEAD_CHARACTERS = 1 << 19;
const HEAD_LINES = 4;
/** Small, so that a piece's cells are garbage before the collector would have to move them. */
const PIECE_CHARACTERS = 1 << 15;
/** A quote that is open for longer is taken for text, as in `5" wide`. */
const MAX_QUOTED_LINES = 100;

/** Whole rows of a table, each with its LF. */
export interface Piece {
  text: string;
  linesBefore: number;
}

function hasOddQuotes(text: string): boolean {
  return text.includes('"') && text.split('"').length % 2 === 0;
}

async function* joinPieces(batches: AsyncIterable<Line[]>): AsyncGenerator<Piece> {
  let piece: Piece = { text: "", linesBefore: 0 };
  let quotedUntil = 0;
  for await (const batch of batches) {
    for (const { text, number } of batch) {
      piece.text += `${text}\n`;
      if (hasOddQuotes(text)) quotedUntil = number < quotedUntil ? 0 : number + MAX_QUOTED_LINES;
      const size = piece.linesBefore === 0 ? HEAD_CHARACTERS : PIECE_CHARACTERS;
      if (piece.text.length < size || number < HEAD_LINES || number < quotedUntil) continue;
      yield piece;
      piece = { text: "", linesBefore: number };
    }
  }
  yield piece;
}

export function rowsOfPiece({ text, linesBefore }: Piece, head: Table): Row[] {
  const { rows, comments, error } = splitRows(text, head.delimiter);
  if (error) {
    error.place.line = linesBefore + (error.place.line ?? 1);
    throw error;
  }
  for (const row of [rows, comments].flat()) {
    row.line += linesBefore;
    dropMargins(row, head.span);
  }
  return merged(rows, rowsAmongComments(comments, head.rows, head, isNearlyNumber));
}

async function* splitPieces(pieces: AsyncIterable<Piece>, head: Table): AsyncGenerator<Row[]> {
  for await (const piece of pieces) yield rowsOfPiece(piece, head);
}

/** Like `streamTable`, for a reader that has a quicker way with some of the text after the head. */
export async function streamPieces(
  batches: AsyncIterable<Line[]>,
  options: TableOptions = {},
): Promise<{ head: Table; pieces: AsyncIterable<Piece> }> {
  const pieces = joinPieces(batches);
  return { head: parseTable((await pieces.next()).value.text, options), pieces };
}

/** Reads a table in constant memory. */
export async function streamTable(
  batches: AsyncIterable<Line[]>,
  options: TableOptions = {},
): Promise<TableStream> {
  const { head, pieces } = await streamPieces(batches, options);
  return { head, rest: splitPieces(pieces, head) };
}
