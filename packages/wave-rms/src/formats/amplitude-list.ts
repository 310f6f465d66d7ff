import { checkLimit, type Input, InputError, linesOf, quote } from "@karakuri/core";
import {
  type Column,
  findColumn,
  headerOf,
  isWorkbook,
  type Layout,
  layOut,
  looksNumeric,
  parseTable,
  type Row,
  readTable,
  SPACES,
  type Table,
  type TableOptions,
} from "@karakuri/table";
import { MAX_HARMONICS } from "../phases/shapes.ts";

const AMPLITUDE_HEADINGS = [
  "amplitude",
  "amplitudes",
  "amp",
  "magnitude",
  "振幅",
  "level",
  "gain",
  "value",
  "values",
];
const HARMONIC_HEADINGS = ["harmonic", "harmonics", "harmonic number", "k", "n", "partial", "bin", "次数"];
const HEADINGS = [...AMPLITUDE_HEADINGS, ...HARMONIC_HEADINGS];
const DECIBELS = /(?<![a-z])dB/i;
/** As pandas and spreadsheets save a row with nothing in it. A blank line is only spacing. */
const EMPTY_CELLS = /^(?:""|[,;]+)$/;
const LINEAR_ADVICE = "amplitudes are linear, not decibels, and have no sign";
/** Two hundred characters for each harmonic that we take. */
const MAX_CHARACTERS = 2_000_000;

/** Whether a line that the table leaves out is a row of empty cells. */
type LineTest = (line: number) => boolean;

const namesAmplitudes = (row: Row): boolean => findColumn(row, AMPLITUDE_HEADINGS) >= 0;

export async function readAmplitudes(input: Input, options: TableOptions): Promise<number[]> {
  if (await isWorkbook(input))
    return amplitudesIn(await readTable(input, options, { isHeader: namesAmplitudes }), () => true);
  return parseAmplitudes(await input.text(MAX_CHARACTERS), options);
}

export function parseAmplitudes(text: string, options: TableOptions = {}): number[] {
  const table = parseTable(text, options);
  const lines = linesOf(text);
  return amplitudesIn(
    isCutInNumbers(table, options) ? parseTable(text, { ...options, delimiter: SPACES }) : table,
    (line) => EMPTY_CELLS.test(lines[line - 1]),
  );
}

/** `0,5` is one number, though a comma could also part a harmonic from its amplitude. */
function isCutInNumbers(table: Table, { delimiter, decimal }: TableOptions): boolean {
  if (table.delimiter !== "," || delimiter || decimal === "point") return false;
  const headsColumns = (row: Row): boolean => Boolean(row.cells[1]) && findColumn(row, HEADINGS) >= 0;
  const rows = table.rows.filter(({ cells }) => looksNumeric(cells[0]));
  const couldBeNumbers = rows.every(({ cells }) => looksNumeric(cells.join(",").replace(/,$/, "")));
  if (headerOf(table, headsColumns) || !couldBeNumbers || !rows.some(({ cells }) => cells[1])) return false;
  const couldBePairs = rows.every(({ cells }) => cells[1] && table.numbers.parse(cells[0], 0) >= 1);
  if (decimal || !couldBePairs) return true;
  const [{ cells, line }] = rows;
  throw new InputError(
    `${quote(cells.join(","))} may be one number or two; give --decimal comma or --delimiter comma`,
    { line },
  );
}

/**
 * The amplitudes of harmonics 1, 2, 3… from one column or one row of numbers. A sparse spectrum may be two
 * columns, of harmonic and amplitude; with a header they may stand among others.
 */
function amplitudesIn(table: Table, isEmptyRow: LineTest): number[] {
  // Between spaces, "Organ amplitudes" over one column is a title.
  const isHeader = (row: Row): boolean =>
    findColumn(row, HEADINGS) >= 0 &&
    (table.delimiter !== SPACES || row.cells.length <= (table.rows.at(-1)?.cells.length ?? 0));
  const layout = layOut(table, { isHeader });
  const { header, rows } = layout;
  if (!rows.some(({ cells }) => cells.some(looksNumeric)))
    throw new InputError("found no numbers; expected amplitudes, one a line from harmonic 1");
  const heading = header ?? table.rows[table.rows.indexOf(rows[0]) - 1];
  if (heading && DECIBELS.test(layout.find(AMPLITUDE_HEADINGS)?.heading ?? heading.cells.join(" ")))
    throw wrongHeader(heading, LINEAR_ADVICE);
  if (header && namesAmplitudes(header)) return readHeaded(layout, header, isEmptyRow);
  if (rows.length === 1 && !layout.isKnown) return readRow(layout, rows[0]);

  const width = Math.min(2, rows[0].cells.findLastIndex(Boolean) + 1);
  const wide = rows.find(({ cells }) => cells.slice(width).some(Boolean));
  if (wide) {
    const expected = "one amplitude a line, or a harmonic and its amplitude on every line";
    throw new InputError(`found ${wide.cells.length} cells; expected ${expected}`, { line: wide.line });
  }
  if (header && layout.find(HARMONIC_HEADINGS)?.index === width - 1)
    throw wrongHeader(header, 'expected a column "amplitude"');
  if (width === 2) return readPairs(rows, layout.at(0, "harmonic"), layout.at(1, "amplitude"));
  if (!heading && !table.header) checkNumberedHeader(rows);
  return readColumn(rows, layout.at(0, "amplitude"), isEmptyRow);
}

function wrongHeader({ cells, line }: Row, advice: string): InputError {
  return new InputError(`found the header ${quote(cells.join(" "))}; ${advice}`, { line });
}

/** pandas heads a column that has no name with `0`, and writes every amplitude with a point. */
function checkNumberedHeader([first, ...others]: Row[]): void {
  if (first.cells[0] !== "0" || !others.every(({ cells }) => /[.e]/.test(cells[0]))) return;
  throw new InputError('"0" may be a heading or a silent first harmonic; give --header yes or --header no', {
    line: first.line,
  });
}

function readHeaded(layout: Layout, header: Row, isEmptyRow: LineTest): number[] {
  const amplitude = layout.at(findColumn(header, AMPLITUDE_HEADINGS), "amplitude");
  const harmonic = layout.find(HARMONIC_HEADINGS);
  if (harmonic) return readPairs(layout.rows, harmonic, amplitude);
  // Frequencies, say, would tell us which harmonics these are, and must not be passed over.
  const other = layout.others([amplitude]).find(({ heading }) => heading);
  if (!other) return readColumn(layout.rows, amplitude, isEmptyRow);
  throw new InputError(`found the column ${quote(other.name)}; expected "harmonic" beside the amplitudes`, {
    line: header.line,
  });
}

function readRow(layout: Layout, row: Row): number[] {
  checkLimit(row.cells.length, MAX_HARMONICS, "amplitudes", { line: row.line });
  return row.cells.map((_, i) => readAmplitude(row, layout.at(i, "amplitude")));
}

function readColumn(rows: Row[], column: Column, isEmptyRow: LineTest): number[] {
  const gap = rows.find(({ line }, i) => rows[i + 1]?.line > line + 1 && isEmptyRow(line + 1));
  if (gap) throw column.error({ cells: [], line: gap.line + 1 }, "a number; write 0 for a silent harmonic");
  checkLimit(rows.length, MAX_HARMONICS, "amplitudes", { line: rows[MAX_HARMONICS]?.line });
  return rows.map((row) => readAmplitude(row, column));
}

function readPairs(rows: Row[], harmonicColumn: Column, amplitudeColumn: Column): number[] {
  const amplitudes: (number | undefined)[] = [];
  for (const row of rows) {
    const harmonic = harmonicColumn.number(row, { min: 1, max: MAX_HARMONICS, whole: true });
    if (amplitudes[harmonic - 1] !== undefined)
      throw new InputError(`harmonic ${harmonic} is listed again; expected it once`, { line: row.line });
    amplitudes[harmonic - 1] = readAmplitude(row, amplitudeColumn);
  }
  return Array.from(amplitudes, (amplitude) => amplitude ?? 0);
}

function readAmplitude(row: Row, column: Column): number {
  const amplitude = column.number(row);
  if (amplitude < 0) throw column.error(row, `0 or more, since ${LINEAR_ADVICE}`);
  return amplitude;
}
