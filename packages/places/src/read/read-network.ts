import { checkLimit, InputError, plainText } from "@karakuri/core";
import { chooseDelimiter, parseTable, type Table, type TableOptions } from "@karakuri/table";
import { MOST_CELLS, MOST_LINES } from "../limits.ts";
import type { Network } from "../network.ts";
import { doubtAbout } from "./doubts.ts";
import { looksLikeJson, readJson } from "./json.ts";
import { readLegs } from "./matrix/legs.ts";
import { readMatrix } from "./matrix/matrix.ts";
import { looksLikeMatrix } from "./matrix/matrix-shape.ts";
import { readList } from "./sheet/list.ts";
import { splitPositionColumn } from "./sheet/position-column.ts";
import { readSheet } from "./sheet/sheet.ts";
import { looksLikeTsplib, splitTsplib } from "./tsplib/entries.ts";
import { readTsplib } from "./tsplib/network.ts";

const LINE_FEED = 10;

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
export function readNetwork(source: string, options: ReadOptions = {}): Network {
  const text = plainText(source);
  const { inputFormat: format, onWarning } = options;
  const isJson = format === "geojson" || ((!format || format === "matrix") && looksLikeJson(text));
  if (!isJson && (format === "tsplib" || (!format && looksLikeTsplib(text))))
    return readTsplib(splitTsplib(text));
  const network = isJson ? readJson(text, onWarning) : readTable(text, options);
  const doubt = format === "places" || format === "points" ? undefined : doubtAbout(network.places);
  if (doubt) onWarning?.(doubt);
  return network;
}

function readTable(text: string, options: ReadOptions): Network {
  const { inputFormat: format, onWarning } = options;
  if (/^\s*<[?a-z]/i.test(text)) throw new InputError("is XML; expected CSV, GeoJSON or TSPLIB", { line: 1 });
  checkTableSize(text, options.delimiter);
  const table = withoutCount(parseTable(text, options));
  if (table.rows.length === 0) throw new InputError("has no places");
  if (format === "matrix") return readLegs(table) ?? readMatrix(table, onWarning);
  const stated = format === "places" ? "earth" : format === "points" ? "plane" : undefined;
  const sheet = readSheet(table, { stated, onWarning });
  if (sheet) return sheet;
  const split = splitPositionColumn(table);
  const splitSheet = split && readSheet(split, { stated, onWarning });
  const headed = splitSheet ?? (stated ? undefined : readLegs(table));
  if (headed) return headed;
  return !stated && looksLikeMatrix(table)
    ? readMatrix(table, onWarning)
    : readList(table, { stated, onWarning });
}

/** Programs often write the number of rows on a line above them. */
function withoutCount(table: Table): Table {
  const [first, ...rest] = table.rows;
  const isCount =
    rest.length > 1 &&
    first.cells.filter(Boolean).join(" ") === String(rest.length) &&
    rest.every(({ cells }) => cells.length === rest[0].cells.length && cells.at(-1) !== "");
  return isCount ? { ...table, rows: rest } : table;
}

/** Refuses an outsize table before it is cut into cells, which takes many times the memory of its text. */
function checkTableSize(text: string, stated: string | undefined): void {
  if (text.length < 2 * MOST_LINES) return;
  const delimiter = (stated ?? chooseDelimiter(text)).charCodeAt(0);
  let lines = 0;
  let cells = 0;
  for (let i = 1; i < text.length; i++) {
    const code = text.charCodeAt(i);
    if (code === LINE_FEED) lines++;
    else if (code === delimiter && text.charCodeAt(i - 1) !== delimiter) cells++;
  }
  checkLimit(lines, MOST_LINES, "lines");
  checkLimit(cells + lines, MOST_CELLS, "cells");
}
