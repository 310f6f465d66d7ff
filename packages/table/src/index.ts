export { isNearlyNumber } from "./layout/cells.ts";
export type { Column } from "./layout/column.ts";
export { findColumn, findPointColumns, headingKey, isNumbering } from "./layout/headings.ts";
export { type Layout, layOut, type Wanted } from "./layout/layout.ts";

export { headerOf, isUnderline } from "./layout/top.ts";
export { isClosingLabel, sumsUp } from "./layout/totals.ts";
export { looksNumeric } from "./number-syntax.ts";
export type { NumberReader } from "./numbers.ts";
export { isWorkbook, readTable } from "./read.ts";
export { COMMENT, type Row } from "./row.ts";
export type { Table, TableOptions } from "./table.ts";
export { chooseDelimiter, DELIMITERS, MARKS } from "./text/delimiter.ts";
export { parseTable } from "./text/parse.ts";
export { endsInQuotes, LINES, SPACES, splitLine } from "./text/split.ts";
export { rowsOfPiece, streamPieces, streamTable } from "./text/stream.ts";
export { type Cell, csvLine } from "./text/write.ts";
