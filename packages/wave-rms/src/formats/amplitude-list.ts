import { InputError, quote } from "@karakuri/core";
import {
  findColumn,
  findHeader,
  looksNumeric,
  parseTable,
  type Row,
  SPACES,
  type Table,
  type TableOptions,
  withoutTitle,
} from "@karakuri/table";
import { MAX_HARMONICS } from "../phases/shapes.ts";

const AMPLITUDE_HEADINGS = ["amplitude", "amplitudes", "amp", "magnitude", "振幅"];
const HARMONIC_HEADINGS = ["harmonic", "harmonics", "harmonic number", "k", "n", "partial", "bin", "次数"];
const DECIBELS = /(?<![a-z])dB/i;
const LINEAR_ADVICE = "amplitudes are linear, not decibels, and have no sign";

/**
 * Reads the amplitudes of harmonics 1, 2, 3… from one column or one row of numbers. A sparse spectrum may be
 * two columns, of harmonic and amplitude; with a header they may stand among others.
 */
export function parseAmplitudes(text: string, options: TableOptions = {}): number[] {
  const table = readTable(text, options);
  const headed = findHeader(table.rows, (row) => findColumn(row, AMPLITUDE_HEADINGS) >= 0);
  if (headed) return readHeaded(table, headed.header, headed.body);
  const rows = fromFirstNumber(table);
  if (rows.length === 0)
    throw new InputError("found no numbers; expected amplitudes, one a line from harmonic 1");
  const [{ cells, line }] = rows;
  if (rows.length === 1)
    return readColumn(
      table,
      cells.map((cell) => ({ cells: [cell], line })),
      0,
    );
  const isSparse = cells.filter(Boolean).length > 1;
  checkWidth(rows, isSparse ? 2 : 1);
  checkLooseHeader(table.rows[table.rows.indexOf(rows[0]) - 1], isSparse);
  if (!isSparse && rows[0] === table.rows[0]) checkNumberedHeader(rows);
  return isSparse ? readPairs(table, rows, 0, 1) : readColumn(table, rows, 0);
}

/** `0,5` is one number, though a comma could also part a harmonic from its amplitude. */
function readTable(text: string, options: TableOptions): Table {
  const table = parseTable(text, options);
  if (table.delimiter !== "," || options.delimiter || options.decimal === "point") return table;
  const rows = fromFirstNumber(table);
  if (rows.length === 0 || !rows.every(({ cells }) => looksNumeric(cells.join(",").replace(/,$/, ""))))
    return table;
  const couldBePairs = rows.every(({ cells }) => cells.length === 2 && /^[1-9]\d*$/.test(cells[0]));
  if (couldBePairs && !options.decimal) {
    if (findHeader(table.rows, (row) => findColumn(row, HARMONIC_HEADINGS) >= 0)) return table;
    const [{ cells, line }] = rows;
    throw new InputError(
      `${quote(cells.join(","))} may be one number or two; give --decimal comma or --delimiter comma`,
      { line },
    );
  }
  return rows.every(({ cells }) => !cells[1]) ? table : parseTable(text, { ...options, delimiter: SPACES });
}

/** Leaves out a title and a header of unknown words. A row with a digit in front is data, good or bad. */
function fromFirstNumber(table: Table): Row[] {
  const rows = withoutTitle(table);
  const first = rows.findIndex(({ cells }) => /^[-+−.,]?\d|^(nan|inf)/i.test(cells[0].normalize("NFKC")));
  return first < 0 ? [] : rows.slice(first);
}

/** A header in words that we do not know may still show that the numbers are not what we take them for. */
function checkLooseHeader(header: Row | undefined, isSparse: boolean): void {
  if (!header) return;
  const harmonic = findColumn(header, HARMONIC_HEADINGS);
  const hasNoAmplitudes = isSparse ? harmonic > 0 : harmonic === 0 && header.cells.length === 1;
  if (hasNoAmplitudes || DECIBELS.test(header.cells.join(" "))) {
    throw new InputError(
      `found the header ${quote(header.cells.join(" "))}; expected a column "amplitude" (${LINEAR_ADVICE})`,
      { line: header.line },
    );
  }
}

/** pandas heads a column that has no name with `0`, and writes every amplitude with a point. */
function checkNumberedHeader([first, ...others]: Row[]): void {
  if (first.cells[0] !== "0" || !others.every(({ cells }) => /[.e]/.test(cells[0]))) return;
  throw new InputError(
    '"0" may be a heading or a silent first harmonic; write "amplitude" for the one, or 0.0 for the other',
    { line: first.line },
  );
}

function readHeaded(table: Table, header: Row, rows: Row[]): number[] {
  const amplitude = findColumn(header, AMPLITUDE_HEADINGS);
  const harmonic = findColumn(header, HARMONIC_HEADINGS);
  if (DECIBELS.test(header.cells[amplitude])) {
    throw new InputError(`found the column ${quote(header.cells[amplitude])}; ${LINEAR_ADVICE}`, {
      line: header.line,
    });
  }
  checkWidth(rows, header.cells.length);
  if (harmonic >= 0) return readPairs(table, rows, harmonic, amplitude);
  // Frequencies, say, would tell us which harmonics these are, and must not be passed over.
  const other = header.cells.find(
    (heading, column) => heading && column !== amplitude && table.delimiter !== SPACES,
  );
  if (other)
    throw new InputError(`found the column ${quote(other)}; expected "harmonic" beside the amplitudes`, {
      line: header.line,
    });
  checkWidth(rows, amplitude + 1);
  return readColumn(table, rows, amplitude);
}

function checkWidth(rows: Row[], width: number): void {
  const wide = rows.find(({ cells }) => cells.slice(width).some(Boolean));
  if (!wide) return;
  const expected = "one amplitude a line, or a harmonic and its amplitude on every line";
  throw new InputError(`found ${wide.cells.length} cells; expected ${expected}`, { line: wide.line });
}

function readColumn(table: Table, rows: Row[], column: number): number[] {
  if (rows.length > MAX_HARMONICS) {
    throw new InputError(`found ${rows.length} amplitudes; expected up to ${MAX_HARMONICS}`, {
      line: rows[MAX_HARMONICS].line,
    });
  }
  return rows.map((row) => readAmplitude(table, row, column));
}

function readPairs(table: Table, rows: Row[], harmonicColumn: number, amplitudeColumn: number): number[] {
  const amplitudes: (number | undefined)[] = [];
  for (const row of rows) {
    const { line } = row;
    const harmonic = table.numbers.read(row, harmonicColumn, "harmonic");
    if (!Number.isInteger(harmonic) || harmonic < 1 || harmonic > MAX_HARMONICS) {
      throw new InputError(`harmonic is ${harmonic}; expected a whole number from 1 to ${MAX_HARMONICS}`, {
        line,
      });
    }
    if (amplitudes[harmonic - 1] !== undefined)
      throw new InputError(`harmonic ${harmonic} is listed again; expected it once`, { line });
    amplitudes[harmonic - 1] = readAmplitude(table, row, amplitudeColumn);
  }
  return Array.from(amplitudes, (amplitude) => amplitude ?? 0);
}

function readAmplitude(table: Table, row: Row, column: number): number {
  const amplitude = table.numbers.read(row, column, "amplitude");
  if (amplitude < 0)
    throw new InputError(`amplitude is ${amplitude}; expected 0 or more (${LINEAR_ADVICE})`, {
      line: row.line,
    });
  return amplitude;
}
