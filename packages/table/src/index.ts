export { findPointColumns } from "./coordinates.ts";
export { chooseDelimiter, DELIMITERS } from "./delimiter.ts";
export { type DecimalMark, looksNumeric } from "./number-syntax.ts";
export type { NumberReader } from "./numbers.ts";
export { type Row, SPACES, splitLine } from "./split.ts";
export { rowsOfPiece, streamPieces, streamTable, type TableStream } from "./stream.ts";
export {
  findColumn,
  findHeader,
  headingKey,
  isNumbering,
  parseTable,
  type Table,
  type TableOptions,
  withoutTitle,
} from "./table.ts";
export { type Cell, csvLine } from "./write.ts";
