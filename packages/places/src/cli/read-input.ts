import { interruptible } from "@karakuri/cli";
import { checkLimit, type Input, InputError, readRecords } from "@karakuri/core";
import { chooseDelimiter, isWorkbook, type Row, readTable, splitLine, streamTable } from "@karakuri/table";
import { openZip } from "@karakuri/xml";
import { MOST_CELLS } from "../limits.ts";
import type { Network } from "../network.ts";
import { coordinateColumns } from "../read/columns/headings.ts";
import { parsePair } from "../read/columns/pairs.ts";
import { fromMatrixRecord } from "../read/json/matrix-record.ts";
import { looksLikeJson } from "../read/json/parse.ts";
import { type CostRow, packRow } from "../read/matrix/cost-row.ts";
import { isSavedMatrix, isStamped } from "../read/matrix/labels.ts";
import { readMatrix } from "../read/matrix/matrix.ts";
import type { ReadOptions } from "../read/options.ts";
import { networkOfTable, readNetwork } from "../read/read-network.ts";

/** From this many columns on, a matrix's cells would take far more memory than its costs. */
const WIDE_CELLS = 500;
/** Enough for two lines of the largest matrix. */
const PEEKED_CHARACTERS = 400_000;

const ZIP = "PK\x03\x04";

/** What a file or a pipe holds: one network, or one for each of its `matrix` records. */
export async function* readNetworks(
  input: Input,
  options: ReadOptions,
): AsyncGenerator<Network | InputError> {
  if (await holdsMatrixRecords(input)) yield* readRecords(input, fromMatrixRecord);
  else yield await readFile(input, options);
}

/** Reads an input that must hold one network. */
export async function readNetworkInput(input: Input, options: ReadOptions): Promise<Network> {
  const found: Network[] = [];
  for await (const network of readNetworks(input, options)) {
    if (network instanceof InputError) throw network;
    if (found.push(network) > 1) throw new InputError("has several matrix records; expected one");
  }
  return found[0];
}

async function holdsMatrixRecords(input: Input): Promise<boolean> {
  return /^\{\s*"type": ?"matrix"/.test(await input.peekText(100));
}

async function readFile(input: Input, options: ReadOptions): Promise<Network> {
  if (await isWorkbook(input)) {
    const table = await readTable(input, options, { isHeader: speaksOfPlaces });
    return interruptible(() => networkOfTable(table, options));
  }
  const isZip = String.fromCharCode(...(await input.peek(ZIP.length))) === ZIP;
  if (!isZip && startsWideMatrix(await input.peekText(PEEKED_CHARACTERS), options))
    return streamMatrix(input, options);
  const text = isZip ? kmlIn(await input.bytes()) : await input.text();
  return interruptible(() => readNetwork(text, options));
}

/** Picks out a workbook's sheet. */
function speaksOfPlaces(row: Row): boolean {
  const isPosition = (cell: string): boolean => /\d\.\d/.test(cell) && parsePair(cell) !== undefined;
  return coordinateColumns(row.cells) !== undefined || row.cells.some(isPosition) || isStamped(row);
}

/** The document of a KMZ file. GDAL keeps each layer in a further one, which the first links to. */
function kmlIn(bytes: Uint8Array): string {
  const zip = openZip(bytes);
  const names = zip.names.filter((name) => /\.kml$/i.test(name));
  const main = names.find((name) => !name.includes("/")) ?? names[0];
  const text = zip.text(main ?? "");
  if (text === undefined) throw new InputError("is a zip archive, but neither XLSX nor KMZ; unpack it");
  const linked = names.filter((name) => name !== main && text.includes(`<href>${name}</href>`));
  if (linked.length === 0) return text;
  const documents = [text, ...linked.map((name) => zip.text(name) ?? "")];
  return `<kml>${documents.map((document) => document.replace(/<\?xml.*?\?>/, "")).join("")}</kml>`;
}

function startsWideMatrix(start: string, { inputFormat = "matrix", delimiter }: ReadOptions): boolean {
  if (inputFormat !== "matrix" || looksLikeJson(start)) return false;
  const lines = start.split(/\r?\n/, 2);
  if (lines.length < 2 || lines.some((line) => line.length < WIDE_CELLS)) return false;
  const mark = delimiter ?? chooseDelimiter(lines.join("\n"));
  const rows = lines.map((line, i) => ({ cells: splitLine(line, mark), line: i + 1 }));
  const [first, second] = rows.map(({ cells }) => cells.length);
  // A header may have no cell for the corner.
  const isWide = first >= WIDE_CELLS && Math.abs(second - first) <= 1;
  return isWide && (isStamped(rows[0]) || !rows.some(({ cells }) => coordinateColumns(cells)));
}

async function streamMatrix(input: Input, options: ReadOptions): Promise<Network> {
  const { head, rest } = await streamTable(input.lineBatches(), options);
  const packed: CostRow[] = [];
  // A saved matrix has seconds and metres.
  const mostCells = isSavedMatrix(head) ? 2 * MOST_CELLS : MOST_CELLS;
  let cells = 0;
  for await (const rows of rest) {
    for (const row of rows) {
      cells += row.cells.length;
      checkLimit(cells, mostCells, "cells or more", { line: row.line });
      packed.push(packRow(row, head.numbers));
    }
  }
  return interruptible(() => readMatrix(head, packed));
}
