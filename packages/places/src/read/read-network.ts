import { checkLimit, InputError, plainText } from "@karakuri/core";
import { chooseDelimiter, parseTable, type Row, type Table } from "@karakuri/table";
import { MOST_CELLS, MOST_LINES } from "../limits.ts";
import type { Network } from "../network.ts";
import { doubtAbout } from "./doubts.ts";
import { looksLikeXml, readXml } from "./features/xml.ts";
import { withoutItinerary } from "./itinerary.ts";
import { readJson } from "./json/json.ts";
import { looksLikeJson } from "./json/parse.ts";
import { isSavedMatrix } from "./matrix/labels.ts";
import { legsHeader, readLegs } from "./matrix/legs.ts";
import { readMatrix } from "./matrix/matrix.ts";
import { looksLikeMatrix } from "./matrix/matrix-shape.ts";
import { type ReadOptions, statedSpace } from "./options.ts";
import { readList } from "./sheet/list.ts";
import { readInPieces } from "./sheet/long-table.ts";
import { pastedTable, readSheet, sheetHeader } from "./sheet/sheet.ts";
import { looksLikeTsplib, splitTsplib } from "./tsplib/entries.ts";
import { readTsplib } from "./tsplib/network.ts";

const LINE_FEED = 10;
/** A wider table with no header is no list of places. */
const WIDEST_LONG_LIST = 10;

/**
 * Reads TSPLIB, a sheet or list of places or points, JSON, GPX, KML, or a matrix of costs.
 *
 * @throws InputError that says where the text is at fault.
 */
export function readNetwork(source: string, options: ReadOptions = {}): Network {
  const text = plainText(source);
  const { inputFormat: format } = options;
  if (format === "geojson" || ((!format || format === "matrix") && looksLikeJson(text)))
    return reviewed(readJson(text, options), options);
  if (format === "gpx" || format === "kml" || looksLikeXml(text))
    return reviewed(readXml(text, options), options);
  if (format === "tsplib" || (!format && looksLikeTsplib(text))) return readTsplib(splitTsplib(text));
  checkTableSize(text, options.delimiter);
  const long = readInPieces(text, options, (head, later) => readLongTable(head, options, later));
  return long ? reviewed(long, options) : networkOfTable(parseTable(text, options), options);
}

/** Reads a table of any kind: places under a header or in a list, legs, or a matrix. */
export function networkOfTable(table: Table, options: ReadOptions): Network {
  if (table.rows.length === 0) throw new InputError("has no places");
  const isMatrix = options.inputFormat === "matrix" || isSavedMatrix(table);
  const header = isMatrix ? undefined : sheetHeader(table, options);
  if (header) return reviewed(readSheet(table, header, options, []), options);
  const pasted = isMatrix ? undefined : pastedTable(table, options);
  if (pasted) return networkOfTable(pasted, options);
  const isList = !isMatrix && statedSpace(options) !== undefined;
  const legs = isList ? undefined : legsHeader(table);
  if (legs) return readLegs(table, legs);
  if (isMatrix || (!isList && looksLikeMatrix(table))) return readMatrix(table);
  return reviewed(readList(table, options, []), options);
}

function readLongTable(head: Table, options: ReadOptions, later: Iterable<Row[]>): Network | undefined {
  if (options.inputFormat === "matrix" || isSavedMatrix(head)) return undefined;
  const header = sheetHeader(head, options);
  // A column with no heading may be empty at first, and filled later.
  if (header) return header.cells.includes("", 1) ? undefined : readSheet(head, header, options, later);
  const isNarrow = head.rows.length > 0 && head.rows.every(({ cells }) => cells.length <= WIDEST_LONG_LIST);
  return isNarrow && !legsHeader(head) ? readList(head, options, later) : undefined;
}

function reviewed(network: Network, options: ReadOptions): Network {
  const doubt = statedSpace(options) ? undefined : doubtAbout(network.places);
  if (doubt) options.onWarning?.(doubt);
  return withoutItinerary(network);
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
