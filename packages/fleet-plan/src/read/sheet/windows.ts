import { clockTime } from "@karakuri/core/records/fleet-wording";
import { ANY_TIME, type Window } from "../../problem.ts";
import { type Column, type Columns, faultAt, hasDigits, headed, type Rows } from "./columns.ts";
import { Clock, mentionsTime } from "./times.ts";

const TIME = "a clear time, such as 9:00, 14:30 or 2:30 pm";
const WINDOWS = "clear times, such as 9:00-12:00, 9-12; 14-16 or 2-4 pm";

export interface WindowHeadings {
  meaning: string;
  whole: string[];
  opens: string[];
  closes: string[];
  /** Headings such as `from` and `to`, which count only over times of day. */
  vague: Record<Part, string[]>;
}

type Part = "whole" | "opens" | "closes";

/** Gives a row's windows: a column of whole ones, or two of opening and closing times. */
type Source = Column | [open: Column | undefined, close: Column | undefined];

/** The columns that give each row its windows: whole in one cell, or an opening and a closing time in two. */
export class WindowColumns {
  /** The sources in a set are choices, as `window 1` and `window 2` are. Every set holds, as opening hours do beside a booking. */
  private readonly sets: Source[][] = [];

  constructor(
    private readonly rows: Rows,
    columns: Columns,
    headings: WindowHeadings,
  ) {
    const { meaning, vague } = headings;
    const take = (part: Part, number: string, role: string): Column | undefined => {
      const numbered = (names: string[]): RegExp =>
        headed(...names.map((name) => `${name.replace("#", number)}${name.includes("#") ? "" : number}`));
      const isWhole = part === "whole";
      return (
        columns.take(
          role,
          numbered(headings[part]),
          (cells) => isWhole || hasDigits(cells) || cells.some(mentionsTime),
        ) ?? columns.take(role, numbered(vague[part]), (cells) => cells.some(isWhole ? isWindow : isTime))
      );
    };
    const takeSets = (sourceOf: (number: string) => Source | undefined): void => {
      const set = ["1?", "2", "3"].map(sourceOf).filter((source) => source !== undefined);
      if (set.length === 0) return;
      this.sets.push(set);
      takeSets(sourceOf);
    };
    takeSets((number) => take("whole", number, meaning));
    takeSets((number) => {
      const open = take("opens", number, `the start of ${meaning}`);
      const close = take("closes", number, `the end of ${meaning}`);
      return open || close ? [open, close] : undefined;
    });
  }

  /** Every cell, for the dates among them. */
  cells(): string[] {
    return this.sets.flat(2).flatMap((column) => column?.filled() ?? []);
  }

  /** @param usual Fills the blank end of a window that has only the other. */
  read(row: number, clock: Clock, usual: Window = ANY_TIME): Window[] {
    let held: Window[] = [];
    for (const set of this.sets) {
      const windows = set.flatMap((source) => this.windowsIn(source, row, clock, usual));
      if (windows.length === 0) continue;
      held = held.length === 0 ? windows : overlaps(held, windows);
      const column = set.flat().find((each) => each?.text(row));
      if (held.length === 0 && column) throw column.error(row, "a time that the row's other times allow");
    }
    return held;
  }

  private windowsIn(source: Source, row: number, clock: Clock, usual: Window): Window[] {
    if (!Array.isArray(source)) return source.read(row, (cell) => clock.windows(cell), WINDOWS) ?? [];
    const isGiven = source.map((column) => Boolean(column?.name(row)));
    if (!isGiven.includes(true)) return [];
    const [from, to] = this.span(row, clock, ...source).map((time, end) =>
      isGiven[end] ? time : usual[end],
    );
    if (from > to) throw faultAt(this.rows, row, "has one end of a shift, outside --shift; give both ends");
    return [[from, to]];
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

function isTime(cell: string): boolean {
  return mentionsTime(cell) && new Clock().between(cell, "") !== undefined;
}

export function isWindow(cell: string): boolean {
  // `-12` is likelier a number, and `7/12` a date.
  return !/^[-/]|\/|[-/]$/.test(cell) && Boolean(new Clock().windows(cell)?.length);
}

function overlaps(these: Window[], those: Window[]): Window[] {
  return these
    .flatMap(([from, to]) =>
      those.map(([open, close]): Window => [Math.max(from, open), Math.min(to, close)]),
    )
    .filter(([open, close]) => open <= close);
}

/** Under a heading with a unit, such as `earliest (min)`, a number counts from midnight. */
function clockText(column: Column | undefined, row: number): string {
  const cell = column?.text(row) ?? "";
  const seconds = column?.seconds && /^[\d.,]+$/.test(cell) ? column.parse(row) * column.seconds : Number.NaN;
  return Number.isNaN(seconds) ? cell : clockTime(seconds, true);
}
