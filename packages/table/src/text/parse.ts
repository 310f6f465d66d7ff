import { plainText } from "@karakuri/core";
import { NumberReader } from "../numbers.ts";
import { dropMargins, filledSpan } from "../row.ts";
import type { Table, TableOptions } from "../table.ts";
import { chooseDelimiter } from "./delimiter.ts";
import { LINES, splitRows } from "./split.ts";

/** Excel's way to state the delimiter, on the first line. */
const SEPARATOR_LINE = /^"?sep=([^"\n])"?(?=\n|$)/i;
/** NumPy writes its header as a comment: `# name,lon,lat`. Prose would have spaces. */
const COMMENTED_HEADER = /^# (\p{L}[\p{L}\d_]*(?:[,;\t]\p{L}[\p{L}\d_]*)+\n)/u;
/** The line under a Markdown table's header: `| --- | ---: |`. */
const MARKDOWN_RULE = /^(?=.*\|)(?=.*--|.*:-|.*-:)[ |:-]+$/m;
const MARKDOWN_SEARCH_CHARACTERS = 20_000;

/** A Markdown table as text between bars, line for line, with quotes in place of its `\|`. */
function fromMarkdown(text: string): string {
  const quoted = (cell: string): string =>
    /["|]/.test(cell) ? `"${cell.replaceAll("\\|", "|").replaceAll('"', '""')}"` : cell;
  const toBars = (line: string): string =>
    line
      .replace(/^\s*\||(?<!\\)\|\s*$/g, "")
      .split(/(?<!\\)\|/)
      .map((cell) => quoted(cell.trim().replace(/^(\*\*|`)(.+)\1$/, "$2")))
      .join("|");
  return text.replace(MARKDOWN_RULE, "").split("\n").map(toBars).join("\n");
}

/** Cuts delimited text or a Markdown table into cells. Empty rows and empty outer columns are left out. */
export function parseTable(source: string, options: TableOptions = {}): Table {
  const text = plainText(source);
  const stated = SEPARATOR_LINE.exec(text);
  const unstated = stated ? text.slice(stated[0].length) : text;
  const body = options.delimiter === LINES ? unstated : unstated.replace(COMMENTED_HEADER, "$1");
  const given = options.delimiter ?? stated?.[1];
  const isMarkdown = (given ?? "|") === "|" && MARKDOWN_RULE.test(body.slice(0, MARKDOWN_SEARCH_CHARACTERS));
  const delimiter = isMarkdown ? "|" : (given ?? chooseDelimiter(body, options.candidates));
  const { rows, comments, error } = splitRows(isMarkdown ? fromMarkdown(body) : body, delimiter);
  if (error) throw error;
  const span = filledSpan(rows);
  for (const row of [rows, comments].flat()) dropMargins(row, span);
  const numbers = new NumberReader(rows, options.decimal, delimiter === ";" ? "semicolons" : "text");
  return { rows, comments, delimiter, numbers, span, header: options.header, onWarning: options.onWarning };
}
