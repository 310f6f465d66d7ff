import { InputError } from "@karakuri/core";
import { parseTable, type TableOptions } from "@karakuri/table";
import { checkCount, MOST_POINTS } from "../limits.ts";
import type { Problem } from "../problem.ts";
import { looksLikeJson, readJson } from "./json.ts";
import { readList } from "./list.ts";
import { looksLikeMatrix, readMatrix } from "./matrix.ts";
import { readSheet } from "./sheet.ts";
import { readTsplib } from "./tsplib.ts";
import { looksLikeTsplib } from "./tsplib-file.ts";

export const INPUT_FORMATS = ["tsplib", "csv", "places", "points", "matrix", "geojson"] as const;

export interface ReadOptions extends Pick<TableOptions, "delimiter" | "decimal"> {
  /** Found from the text if left out. `places` and `points` say what coordinates without a header are. */
  inputFormat?: (typeof INPUT_FORMATS)[number];
  onWarning?: (message: string) => void;
}

/**
 * Reads TSPLIB, a sheet or list of places or points, GeoJSON, or a matrix of costs.
 *
 * @throws InputError that says where the text is at fault.
 */
export function readProblem(source: string, options: ReadOptions = {}): Problem {
  const text = withPlainLines(source);
  const format = options.inputFormat;
  if (format === "geojson" || ((!format || format === "matrix") && looksLikeJson(text))) {
    return readJson(text, options.onWarning);
  }
  if (format === "tsplib" || (!format && looksLikeTsplib(text))) return readTsplib(text);
  if (/^\s*<[?a-z]/i.test(text)) throw new InputError("is XML; expected CSV, GeoJSON or TSPLIB", { line: 1 });
  checkCount(countLines(text), 2 * MOST_POINTS, "lines");
  const table = parseTable(text, options);
  if (table.rows.length === 0) throw new InputError("has no places");
  if (format === "matrix") return readMatrix(table);
  const space = format === "places" ? "earth" : format === "points" ? "plane" : undefined;
  return readSheet(table) ?? (!space && looksLikeMatrix(table) ? readMatrix(table) : readList(table, space));
}

/** For callers of the library, whose text comes straight from a file. */
export function withPlainLines(text: string): string {
  return text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
}

function countLines(text: string): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++;
  return count;
}
