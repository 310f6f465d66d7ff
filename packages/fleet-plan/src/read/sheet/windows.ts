import { clockTime } from "@karakuri/core/records/fleet-wording";
import type { Window } from "../../problem.ts";
import { type Column, type Columns, faultAt, hasDigits, headed, type Rows } from "./columns.ts";
import type { Clock } from "./times.ts";

const TIME = "a clear time, such as 9:00, 14:30 or 2:30 pm";
export const WINDOWS = "clear times, such as 9:00-12:00, 9-12; 14-16 or 2-4 pm";

export interface WindowHeadings {
  meaning: string;
  whole: string[];
  opens: string[];
  closes: string[];
}

/** The columns that give each row its windows: whole in one cell, or an opening and a closing time in two. */
export class WindowColumns {
  private readonly wholes: Column[] = [];
  private readonly pairs: [open: Column | undefined, close: Column | undefined][] = [];

  constructor(
    private readonly rows: Rows,
    columns: Columns,
    { meaning, whole, opens, closes }: WindowHeadings,
  ) {
    // A second window has the same headings, with a 2.
    for (const number of ["1?", "2", "3"]) {
      const numbered = (names: string[]): RegExp =>
        headed(...names.map((name) => `${name.replace("#", number)}${name.includes("#") ? "" : number}`));
      const column = columns.take(meaning, numbered(whole));
      if (column) this.wholes.push(column);
      const open = columns.take(`the start of ${meaning}`, numbered(opens), hasDigits);
      const close = columns.take(`the end of ${meaning}`, numbered(closes), hasDigits);
      if (open || close) this.pairs.push([open, close]);
    }
  }

  /** Every cell, for the dates among them. */
  cells(): string[] {
    return [...this.wholes, ...this.pairs.flat()].flatMap((column) => column?.filled() ?? []);
  }

  read(row: number, clock: Clock): Window[] {
    const windows = this.wholes.flatMap(
      (column) => column.read(row, (cell) => clock.windows(cell), WINDOWS) ?? [],
    );
    const spans = this.pairs
      .filter((pair) => pair.some((column) => column?.text(row)))
      .map(([open, close]) => this.span(row, clock, open, close));
    if (windows.length === 0 || spans.length === 0) return [...windows, ...spans];
    // Opening hours beside a booked window: both hold.
    const both = windows
      .flatMap(([from, to]) =>
        spans.map(([open, close]): Window => [Math.max(from, open), Math.min(to, close)]),
      )
      .filter(([open, close]) => open <= close);
    if (both.length > 0) return both;
    throw this.wholes[0].error(row, "a time within the row's opening and closing times");
  }

  private span(row: number, clock: Clock, open: Column | undefined, close: Column | undefined): Window {
    const [from, to] = [open, close].map((column) => clockText(column, row));
    const window = clock.between(from, to);
    if (window) return window;
    if (open && !clock.between(from, "")) throw open.error(row, TIME);
    if (close && !clock.between("", to)) throw close.error(row, TIME);
    const times = `${close?.heading} is ${close?.text(row)}, before ${open?.heading}, ${open?.text(row)}`;
    throw faultAt(this.rows, row, `${times}; write 17:00 for the afternoon, or 26:00 for 2:00 the next day`);
  }
}

/** Under a heading with a unit, such as `earliest (min)`, a number counts from midnight. */
function clockText(column: Column | undefined, row: number): string {
  const cell = column?.text(row) ?? "";
  const seconds = column?.seconds && /^[\d.,]+$/.test(cell) ? column.parse(row) * column.seconds : Number.NaN;
  return Number.isNaN(seconds) ? cell : clockTime(seconds, true);
}
