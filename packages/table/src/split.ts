import { InputError } from "@karakuri/core";
import Papa from "papaparse";

export interface Row {
  /** Without the white space round them. */
  cells: string[];
  /** Where the row begins, counted from 1. */
  line: number;
}

/** As a delimiter, this stands for any run of white space. */
export const SPACES = " ";

/** The fence round a table that was copied from Markdown counts as one. */
const COMMENT = /^\s*(#+( |$)|```\w*\s*$)/;

function splitPlain(text: string, delimiter: string): string[] {
  return delimiter === SPACES ? (text.match(/\S+/g) ?? []) : text.split(delimiter).map((cell) => cell.trim());
}

/** Splits one line. For a stream whose cells hold no line breaks. */
export function splitLine(text: string, delimiter: string): string[] {
  if (!text.includes('"')) return splitPlain(text, delimiter);
  if (delimiter === SPACES)
    return Array.from(text.matchAll(/"([^"]*)"(?=\s|$)|\S+/g), ([word, quoted]) => quoted ?? word);
  const { rows, error } = splitQuoted(text, delimiter);
  return error ? splitPlain(text, delimiter) : rows[0].cells;
}

function splitQuoted(text: string, delimiter: string): Split {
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

function splitUnquoted(text: string, delimiter: string): Split {
  const split = delimiter === SPACES ? splitLine : splitPlain;
  return { rows: text.split("\n").map((line, i) => ({ cells: split(line, delimiter), line: i + 1 })) };
}

export interface Split {
  rows: Row[];
  /** The first fault in the quoting, after which the rows cannot be trusted. */
  error?: InputError;
}

/** Splits text with LF line ends into rows, and leaves out the empty ones and `# comments`. */
export function splitRows(text: string, delimiter: string): Split {
  const quoted = delimiter !== SPACES && text.includes('"') ? splitQuoted(text, delimiter) : undefined;
  // Spreadsheets quote the cells between tabs, but other programs write free text there, quotes and all.
  const { rows, error } =
    quoted && !(quoted.error && delimiter === "\t") ? quoted : splitUnquoted(text, delimiter);
  const lines = text.includes("#") || text.includes("```") ? text.split("\n") : [];
  const isComment = ({ line }: Row): boolean => COMMENT.test(lines[line - 1] ?? "");
  return { rows: rows.filter((row) => row.cells.some((cell) => cell !== "") && !isComment(row)), error };
}

/** The number of cells that most rows have, and how many have it. A tie goes to the wider. */
export function usualWidth(widths: number[]): { width: number; rows: number } {
  const counts = new Map<number, number>();
  for (const width of widths) counts.set(width, (counts.get(width) ?? 0) + 1);
  const [width, rows] = [...counts].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0] ?? [0, 0];
  return { width, rows };
}
