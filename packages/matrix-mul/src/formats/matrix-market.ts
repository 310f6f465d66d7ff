// NIST's exchange format: https://math.nist.gov/MatrixMarket/formats.html
import { type Input, InputError, quote } from "@karakuri/core";
import { checkSize, createMatrix, type Matrix, shapeOf } from "../matrix.ts";
import type { Operand } from "../operands.ts";
import { joinValues, nonFiniteValue } from "./values.ts";

export const BANNER_START = /^%%?MatrixMarket\b/i;

/** What an entry's mirror image is multiplied by; 0 if it has none. */
const MIRROR_SIGNS = new Map([
  ["general", 0],
  ["symmetric", 1],
  ["hermitian", 1],
  ["skew-symmetric", -1],
]);

/** Fortran writes its exponents with a D. */
const NUMBER = /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[ed][-+]?\d+)?$/i;

interface Banner {
  isSparse: boolean;
  hasValues: boolean;
  mirrorSign: number;
}

function parseBanner(words: string[]): Banner {
  const [start, object, format, field, symmetry = ""] = words.map((word) => word.toLowerCase());
  if (field === "complex") throw new InputError("the matrix is complex; expected real, integer or pattern");
  const mirrorSign = MIRROR_SIGNS.get(symmetry);
  const isSparse = format === "coordinate";
  const hasValues = ["real", "double", "integer", "unsigned-integer"].includes(field);
  const isKnown = (isSparse && field === "pattern") || (hasValues && (isSparse || format === "array"));
  if (BANNER_START.test(start) && object === "matrix" && isKnown && mirrorSign !== undefined)
    return { isSparse, hasValues, mirrorSign };
  const fault = BANNER_START.test(start) ? "the banner is not known" : "lacks the banner of a .mtx file";
  throw new InputError(
    `${fault}; expected a first line such as %%MatrixMarket matrix coordinate real general`,
  );
}

function parseValue(word: string): number {
  const value = NUMBER.test(word) ? Number(word.replace(/d/i, "e")) : nonFiniteValue(word);
  if (value === undefined) throw new InputError(`the value is ${quote(word)}; expected a number`);
  return value;
}

function parseIndex(word: string, count: number, what: string): number {
  if (/^\d+$/.test(word) && Number(word) >= 1 && Number(word) <= count) return Number(word) - 1;
  throw new InputError(`the ${what} is ${quote(word)}; expected 1 to ${count}`);
}

/** Fills a matrix from the lines under the size line. */
class EntryReader {
  readonly matrix: Matrix;
  private readonly banner: Banner;
  private readonly expected: number;
  private count = 0;
  /** Where the next value of a dense file goes: down each column, from the first row that is stored. */
  private row: number;
  private column = 0;

  constructor(banner: Banner, sizes: string[]) {
    const { isSparse, mirrorSign } = banner;
    if (sizes.length !== (isSparse ? 3 : 2) || !sizes.every((word) => /^\d+$/.test(word))) {
      throw new InputError(
        `found ${quote(sizes.join(" "))}; expected the numbers of rows${isSparse ? ", columns and entries" : " and columns"}`,
      );
    }
    const [rows, columns, entries] = sizes.map(Number);
    if (mirrorSign !== 0 && rows !== columns)
      throw new InputError(`the matrix is ${shapeOf({ rows, columns })}; a symmetric one is square`);
    checkSize(rows, columns, "the matrix");
    this.matrix = createMatrix(rows, columns);
    this.banner = banner;
    this.expected = entries ?? (mirrorSign === 0 ? rows * columns : (rows * (rows + mirrorSign)) / 2);
    this.row = this.firstStoredRow();
  }

  read(words: string[]): void {
    const { isSparse, hasValues } = this.banner;
    if (!isSparse) {
      for (const word of words) this.addNext(parseValue(word));
      return;
    }
    if (words.length !== (hasValues ? 3 : 2)) {
      throw new InputError(
        `found ${quote(words.join(" "))}; expected a row, a column${hasValues ? " and a value" : ""}`,
      );
    }
    const { rows, columns } = this.matrix;
    this.add(
      parseIndex(words[0], rows, "row"),
      parseIndex(words[1], columns, "column"),
      hasValues ? parseValue(words[2]) : 1,
    );
  }

  finish(): Matrix {
    if (this.count < this.expected)
      throw new InputError(`the file ends after ${this.count} entries; expected ${this.expected}`);
    return this.matrix;
  }

  private firstStoredRow(): number {
    const { mirrorSign } = this.banner;
    return mirrorSign === 0 ? 0 : this.column + (mirrorSign < 0 ? 1 : 0);
  }

  private addNext(value: number): void {
    this.add(this.row, this.column, value);
    if (++this.row < this.matrix.rows) return;
    this.column++;
    this.row = this.firstStoredRow();
  }

  private add(row: number, column: number, value: number): void {
    if (++this.count > this.expected)
      throw new InputError(`there are more than the ${this.expected} entries declared`);
    const { columns, values } = this.matrix;
    const { mirrorSign } = this.banner;
    values[row * columns + column] += value;
    if (mirrorSign !== 0 && row !== column) values[column * columns + row] += mirrorSign * value;
  }
}

export async function readMatrixMarket(input: Input): Promise<Operand> {
  let banner: Banner | undefined;
  let entries: EntryReader | undefined;
  for await (const batch of input.lineBatches()) {
    for (const { text, number } of batch) {
      const words = text.match(/\S+/g);
      if (!words || (banner && words[0].startsWith("%"))) continue;
      try {
        if (entries) entries.read(words);
        else if (banner) entries = new EntryReader(banner, words);
        else banner = parseBanner(words);
      } catch (error) {
        if (error instanceof InputError) error.place.line = number;
        throw error;
      }
    }
  }
  if (!entries) throw new InputError("the file ends before the line that gives the matrix's size");
  return { ...entries.finish(), format: "mtx" };
}

export function* writeMatrixMarket({ rows, columns, values }: Matrix): Generator<string> {
  yield `%%MatrixMarket matrix array real general\n${rows} ${columns}\n`;
  const column = new Float64Array(rows);
  for (let j = 0; j < columns && rows > 0; j++) {
    for (let i = 0; i < rows; i++) column[i] = values[i * columns + j];
    yield `${joinValues(column, "\n")}\n`;
  }
}
