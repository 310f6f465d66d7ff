import { plainText } from "@karakuri/core";
import { type Table, type TableOptions, tableOf } from "../table.ts";
import { chooseDelimiter } from "./delimiter.ts";
import { fromDrawing, isDrawn } from "./drawn.ts";
import { LINES, splitRows } from "./split.ts";

/** Excel's way to state the delimiter, on the first line. */
const SEPARATOR_LINE = /^"?sep=([^"\n])"?(?=\n|$)/i;
/** NumPy writes its header as a comment: `# name,lon,lat`. Prose would have spaces. */
const COMMENTED_HEADER = /^# (\p{L}[\p{L}\d_]*(?:[,;\t]\p{L}[\p{L}\d_]*)+\n)/u;
/** Cuts delimited text or a Markdown table into cells. */
export function parseTable(source: string, options: TableOptions = {}): Table {
  const text = plainText(source);
  const stated = SEPARATOR_LINE.exec(text);
  const unstated = stated ? text.slice(stated[0].length) : text;
  const body = options.delimiter === LINES ? unstated : unstated.replace(COMMENTED_HEADER, "$1");
  const given = options.delimiter ?? stated?.[1];
  const hasBars = (given ?? "|") === "|" && isDrawn(body);
  const delimiter = hasBars ? "|" : (given ?? chooseDelimiter(body, options.candidates));
  const { rows, comments, error } = splitRows(hasBars ? fromDrawing(body) : body, delimiter);
  if (error) throw error;
  return tableOf({ rows, comments, delimiter }, options);
}
