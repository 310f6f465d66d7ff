import type { Line } from "@karakuri/core";
import { type Row, splitRows } from "./split.ts";
import { dropMargins, parseTable, type Table, type TableOptions } from "./table.ts";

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

/** Whole lines of a table, each with its LF. */
export interface Piece {
  text: string;
  linesBefore: number;
}

async function* joinPieces(batches: AsyncIterable<Line[]>): AsyncGenerator<Piece> {
  let piece: Piece = { text: "", linesBefore: 0 };
  for await (const batch of batches) {
    for (const { text, number } of batch) {
      piece.text += `${text}\n`;
      const size = piece.linesBefore === 0 ? HEAD_CHARACTERS : PIECE_CHARACTERS;
      if (piece.text.length < size || number < HEAD_LINES) continue;
      yield piece;
      piece = { text: "", linesBefore: number };
    }
  }
  yield piece;
}

export function rowsOfPiece({ text, linesBefore }: Piece, head: Table): Row[] {
  const { rows, error } = splitRows(text, head.delimiter);
  if (error) {
    error.place.line = linesBefore + (error.place.line ?? 1);
    throw error;
  }
  for (const row of rows) {
    row.line += linesBefore;
    dropMargins(row, head.columns);
  }
  return rows;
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

/** Reads a table in constant memory. A line break inside a quoted cell may be refused. */
export async function streamTable(
  batches: AsyncIterable<Line[]>,
  options: TableOptions = {},
): Promise<TableStream> {
  const { head, pieces } = await streamPieces(batches, options);
  return { head, rest: splitPieces(pieces, head) };
}
