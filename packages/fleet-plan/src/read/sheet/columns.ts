import { InputError, quote } from "@karakuri/core";
import { type Fields, wordsOf } from "@karakuri/places";
import { headingKey, type NumberReader, unitOf } from "@karakuri/table";
import { parseDuration, secondsIn } from "./times.ts";
import { converted, type Unit, unitIn, unitNamed } from "./units.ts";

/** Rows of cells by heading, from a file or from a caller's objects. */
export interface Rows {
  cells: (Fields | undefined)[];
  /** For rows from a file. */
  sheet?: { lines: number[]; numbers: NumberReader };
  /** Which file, if it is not the input. */
  source?: string;
}

const FIGURE_AND_WORD = /^(.*?\d) ?(\p{L}+3?)\.?$/u;
const DASH = /^[-–—]+$/;
const NOTHING = /^(?:[-–—?]+|none|no|n\/a|any|tb[acd]|unassigned|なし|未定)$/i;

/** One column. Its errors name the line, the heading and the cell. */
export class Column {
  readonly key: string;
  /** Those of its heading, with any in brackets. */
  readonly words: string[];
  readonly unit: string | undefined;
  private knownUnits: Unit[] | undefined;

  constructor(
    private readonly rows: Rows,
    readonly heading: string,
  ) {
    this.key = headingKey(heading);
    this.words = wordsOf(heading);
    this.unit = unitOf(heading);
  }

  /** The seconds in the unit that the heading names: `service (s)`, `service_min`. */
  get seconds(): number | undefined {
    return secondsIn(this.unit ?? (this.words.length > 1 ? this.words.at(-1) : undefined));
  }

  /** What its amounts are in: the heading's unit, or else the first that a cell names. */
  get measuredIn(): Unit | undefined {
    return this.units[0];
  }

  private get units(): Unit[] {
    if (this.knownUnits) return this.knownUnits;
    const headed = unitIn(this.heading);
    const named = headed ? [headed] : this.filled().map((cell) => unitNamed(figureAndWord(cell)[1]));
    this.knownUnits = [...new Set(named)].filter((unit) => unit !== undefined);
    return this.knownUnits;
  }

  text(row: number): string {
    const cells = this.rows.cells[row];
    const value = cells && Object.hasOwn(cells, this.heading) ? cells[this.heading] : undefined;
    return (Array.isArray(value) ? value.join(";") : String(value ?? "")).trim();
  }

  /** A cell that names something. `-`, `none` and `TBD` do not. */
  name(row: number): string {
    return this.text(row).replace(NOTHING, "");
  }

  filled(): string[] {
    return this.rows.cells.map((_, row) => this.text(row)).filter(Boolean);
  }

  /** Undefined for a blank cell. `parse` gives undefined for a bad one. */
  read<Value>(row: number, parse: (cell: string) => Value | undefined, expected: string): Value | undefined {
    const cell = this.text(row);
    if (cell === "") return undefined;
    const value = parse(cell);
    if (value === undefined) throw this.error(row, expected);
    return value;
  }

  /** NaN if the cell is no number. */
  parse(row: number, cell: string = this.text(row)): number {
    const { sheet } = this.rows;
    return sheet ? sheet.numbers.parse(cell, sheet.lines[row]) : Number(cell);
  }

  /** A number of 0 or more, in the unit `wanted`. A unit or a word of the heading may follow it: `12 kg`, `1 box`. */
  amount(row: number, wanted: Unit | undefined = this.measuredIn): number | undefined {
    const cell = this.text(row);
    if (cell === "" || DASH.test(cell)) return undefined;
    const [figure, word] = figureAndWord(cell);
    const unit = unitNamed(word);
    const isCounted = word.length > 1 && this.words.some((own) => own.startsWith(word));
    const value = this.parse(row, unit || isCounted ? figure : cell);
    if (!(value >= 0 && value < Infinity)) throw this.error(row, "a number of 0 or more");
    if (!unit && value > 0 && this.units.length > 1)
      throw this.error(row, "a unit, as those of the other cells differ");
    const amount = converted(value, unit ?? this.measuredIn, wanted);
    if (amount === undefined) throw this.error(row, `an amount in ${wanted?.name}`);
    return amount;
  }

  /** In seconds. A bare number is in the heading's unit, or else in `unit`. */
  duration(row: number, unit: number, example: string): number | undefined {
    if (DASH.test(this.text(row))) return undefined;
    const isMinutesFirst = /^m+:ss$/.test(this.unit ?? "");
    const withHours = (cell: string): string =>
      isMinutesFirst && /^\d\d?:\d\d$/.test(cell) ? `0:${cell.padStart(5, "0")}` : cell;
    return this.read(
      row,
      (cell) => parseDuration(withHours(cell), this.seconds ?? unit),
      `a length of time, such as ${example}`,
    );
  }

  error(row: number, expected: string): InputError {
    return faultAt(this.rows, row, `${this.heading} is ${quote(this.text(row))}; expected ${expected}`);
  }
}

function figureAndWord(cell: string): [figure: string, word: string] {
  const [, figure = cell, word = ""] = FIGURE_AND_WORD.exec(loosely(cell)) ?? [];
  return [figure, word];
}

export function faultAt({ sheet, source }: Rows, row: number, message: string): InputError {
  return new InputError(sheet ? message : `row ${row + 1}: ${message}`, { source, line: sheet?.lines[row] });
}

/** Hands out a table's columns by what they mean, and keeps a note of each. */
export class Columns {
  /** Those that nothing has taken. */
  readonly free: Column[];
  private readonly readings: string[] = [];

  constructor(rows: Rows) {
    const headings = new Set<string>();
    for (const cells of rows.cells) for (const heading in cells) headings.add(heading);
    this.free = [...headings].map((heading) => new Column(rows, heading));
  }

  /** The column whose heading fits and whose cells pass `suits`. One that has cells goes before one that is blank. */
  take(
    meaning: string,
    heading: RegExp,
    suits: (cells: string[]) => boolean = () => true,
  ): Column | undefined {
    const fitting = this.free.filter((column) => heading.test(column.key) && column.filled().length > 0);
    const column = fitting.find((each) => suits(each.filled()));
    if (column) this.use(column, meaning);
    return column;
  }

  use(column: Column, meaning: string): void {
    if (!this.free.includes(column)) return;
    this.free.splice(this.free.indexOf(column), 1);
    this.readings.push(`${quote(column.heading)} as ${meaning}`);
  }

  /** How each column was read, and a warning for each other one that `isSuspect`. */
  report(subject: string, isSuspect: (column: Column) => boolean): string[] {
    const unused = this.free.filter((column) => column.filled().length > 0);
    const others = unused.filter((column) => !isSuspect(column)).map((column) => quote(column.heading));
    const parts = [
      this.readings.join(", "),
      others.length > 0 ? `no rule in ${others.join(", ")}` : "",
    ].filter(Boolean);
    return [
      ...(parts.length > 0 ? [`${subject}: read ${parts.join("; ")}`] : []),
      ...unused
        .filter(isSuspect)
        .map((column) => `${subject}: ${quote(column.heading)} looks like a limit, but is not applied`),
    ];
  }
}

/** Matches a heading's key against any of these, with or without a unit of time after it. */
export function headed(...names: string[]): RegExp {
  return new RegExp(
    `^(?:${names.join("|")})(?:(?:in)?(?:s|secs?|seconds|mins?|minutes|h|hrs?|hours|分|秒))?$`,
  );
}

export function hasDigits(cells: string[]): boolean {
  return cells.some((cell) => /\p{Nd}/u.test(cell));
}

/** A name in the form to compare. */
export function loosely(name: string): string {
  return name.normalize("NFKC").toLowerCase().replace(/\s+/g, " ").trim();
}

export function listOf(cell: string): string[] {
  return cell
    .split(/[;,|、；，]/)
    .map((word) => word.trim())
    .filter(Boolean);
}
