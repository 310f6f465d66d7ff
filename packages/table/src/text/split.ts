import { InputError } from "@karakuri/core";
import Papa from "papaparse";
import { COMMENT, type Comment, type Row } from "../row.ts";
import { withoutApostrophe } from "./write.ts";

/** As a delimiter, this stands for any run of white space. */
export const SPACES = " ";
/** As a delimiter, this makes each line one cell, quotes and all. */
export const LINES = "\n";

const QUOTED_OR_WORD = /"([^"]*(?:""[^"]*)*)"(?=\s|$)|\S+/g;

function splitPlain(text: string, delimiter: string): string[] {
  return delimiter === SPACES ? (text.match(/\S+/g) ?? []) : text.split(delimiter).map((cell) => cell.trim());
}

/** Splits one row, for a reader that takes them as they arrive. */
export function splitLine(text: string, delimiter: string): string[] {
  return splitCells(text, delimiter).map(withoutApostrophe);
}

function splitCells(text: string, delimiter: string): string[] {
  if (!text.includes('"')) return splitPlain(text, delimiter);
  if (delimiter === SPACES)
    return Array.from(
      text.matchAll(QUOTED_OR_WORD),
      ([word, quoted]) => quoted?.replaceAll('""', '"') ?? word,
    );
  const { rows, error } = splitQuoted(text, delimiter);
  return error ? splitPlain(text, delimiter) : rows[0].cells;
}

function splitQuoted(text: string, delimiter: string): Cut {
  // People type a space after the delimiter, and Papa Parse would then take a quote for text.
  const escaped = delimiter.replace(/[\\^$.*+?()[\]{}|]/, "\\$&");
  const cellStart = new RegExp(`(^|${escaped}) *("[^"]*(?:""[^"]*)*")`, "gm");
  const { data, errors } = Papa.parse<string[]>(text.replace(cellStart, "$1$2"), {
    delimiter,
    newline: "\n",
  });
  let line = 1;
  const rows = data.map((cells) => {
    const row = { cells: cells.map((cell) => cell.trim()), line };
    line += cells.join("").split("\n").length;
    return row;
  });
  if (errors.length === 0) return { rows };
  const place = { line: rows[errors[0].row ?? 0]?.line };
  return {
    rows,
    error: new InputError('a quoted cell does not end properly; write a quote inside one as ""', place),
  };
}

function splitUnquoted(text: string, delimiter: string): Cut {
  const split = delimiter === SPACES ? splitCells : splitPlain;
  return { rows: text.split("\n").map((line, i) => ({ cells: split(line, delimiter), line: i + 1 })) };
}

interface Cut {
  rows: Row[];
  /** The first fault in the quoting, after which the rows cannot be trusted. */
  error?: InputError;
}

/** Splits text with LF line ends into rows and comments, and leaves out the empty rows. */
export function splitRows(text: string, delimiter: string): Cut & { comments: Comment[] } {
  const hasQuotes = delimiter !== SPACES && delimiter !== LINES && text.includes('"');
  const quoted = hasQuotes ? splitQuoted(text, delimiter) : undefined;
  // Spreadsheets quote the cells between tabs, but other programs write free text there, quotes and all.
  const cut = quoted && !(quoted.error && delimiter === "\t") ? quoted : splitUnquoted(text, delimiter);
  const lines = text.includes("#") || text.includes("```") ? text.split("\n") : [];
  const hasApostrophes = text.includes("'");
  const rows: Row[] = [];
  const comments: Comment[] = [];
  for (const row of cut.rows) {
    if (hasApostrophes) row.cells = row.cells.map(withoutApostrophe);
    const line = lines[row.line - 1];
    if (line && COMMENT.test(line)) {
      // Between spaces the mark is a cell of its own, which would push `# x y z` out of its columns.
      const cells = delimiter === SPACES ? row.cells.slice(1) : row.cells;
      comments.push({ cells, line: row.line, isProse: line.includes(`${delimiter} `) });
    } else if (row.cells.some(Boolean)) rows.push(row);
  }
  return { rows, comments, error: cut.error };
}

/** Whether a quoted cell is open at the end of this text, and so runs on in the next line. */
export function endsInQuotes(text: string, delimiter: string): boolean {
  // Between tabs and spaces a quote is often just text.
  if (!text.includes('"') || /\s/.test(delimiter)) return false;
  const unclosed = text.replaceAll('""', "").replace(/"[^"]*"/g, "");
  const opening = unclosed.indexOf('"');
  return opening >= 0 && `${delimiter}${unclosed.slice(0, opening).trimEnd()}`.endsWith(delimiter);
}
