/** Times, windows and lengths of time as people type them. Each parser gives undefined where it is unclear. */
import type { Break, Window } from "../../problem.ts";

export const MINUTE = 60;
export const HOUR = 3600;
export const DAY = 24 * HOUR;
const NOON = 12 * HOUR;
/** A bare hour below this may as well be in the afternoon. */
const FIRST_CLEAR_HOUR = 7;
/** A service of `5:00` is more likely five minutes than five hours. */
const LONGEST_CLEAR_HOURS = 3;

const UNITS: [RegExp, number][] = [
  [/^(?:s|secs?|seconds?|秒)$/, 1],
  [/^(?:m|mins?|minutes?|分)$/, MINUTE],
  [/^(?:h|hrs?|hours?|時間)$/, HOUR],
];

const CLOCK =
  /^(午前|午後)?(\d\d?)(?:([:h時])(?:(\d\d?)分?(?::(\d\d)(?:\.\d+)?)?|(半))?)? ?(?:([ap])\.?m?\.?)?$/;
const SPELLINGS: [RegExp, string][] = [
  [/^(?:(?:12 ?)?noon|midday)$/, "12:00"],
  [/^midnight$/, "0:00"],
  [/ ?uhr$/, ""],
  [/^(\d\d)(\d\d)$/, "$1:$2"],
  // Without its am or pm, 9.30 may be a fraction.
  [/^(\d\d?)\.(\d\d ?[ap])/, "$1:$2"],
];
const MENTIONS_TIME = /(?<![\d:])\d\d?(?::\d\d|(?:\.\d\d)? ?[ap]\.?m\b|時)|\b(?:noon|midday)\b|午[前後]/;
const STAMP = /^(\d{4})[-/](\d\d?)[-/](\d\d?)[t ](.+?) ?(z|[-+]\d\d:?\d\d)?$/;
const RANGE_MARK = /\s*(?:--?|[–—−~〜/]|\bto\b|\buntil\b|から)\s*/g;
const OPEN_ENDED: [RegExp, string][] = [
  [/^(?:before|by|until|till|<=?) ?(.+)$|^([^-~〜ら]+)まで$/, "-$1$2"],
  [/^(?:after|from|>=?) ?([^-–]+)$|^(.+)以降$/, "$1$2-"],
  [/^(?:am|morning|午前中?)$/, "-12:00"],
  [/^(?:pm|afternoon|午後)$/, "12:00-"],
];
const NO_LIMIT = /^(?:|-|any|any ?time|all day|none|n\/a|[–—]|なし|指定なし|終日)$/;

/** The seconds in a unit of time. */
export function secondsIn(unit: string | undefined): number | undefined {
  return UNITS.find(([pattern]) => pattern.test(unit ?? ""))?.[1];
}

function plain(text: string): string {
  return text.normalize("NFKC").toLowerCase().replace(/\s+/g, " ").trim();
}

/** Whether a cell has a time of day anywhere in it. */
export function mentionsTime(cell: string): boolean {
  return MENTIONS_TIME.test(plain(cell));
}

/** Whether a time in the small hours would make sense, twelve hours on, within a span. */
export function mayBeAfternoon(time: number, [from, to]: Window): boolean {
  return time < FIRST_CLEAR_HOUR * HOUR && from <= time + NOON && time + NOON <= to;
}

interface Time {
  seconds: number;
  /** Whether it is an hour and no more, such as `4`. */
  isBare: boolean;
  half?: "a" | "p";
  isDated?: boolean;
}

function parseClock(text: string): Time | undefined {
  const clock = SPELLINGS.reduce((cell, [pattern, form]) => cell.replace(pattern, form), text);
  const match = CLOCK.exec(clock);
  if (!match) return undefined;
  const [, prefix, hourText, mark, minuteText = "0", second = "0", halfPast, suffix] = match;
  const half = prefix ? (prefix === "午前" ? "a" : "p") : (suffix as Time["half"]);
  const [hour, minute] = [Number(hourText), halfPast ? 30 : Number(minuteText)];
  if (hour > (half ? 12 : 47) || minute > 59 || Number(second) > 59) return undefined;
  if (mark === ":" && match[4]?.length !== 2) return undefined;
  const seconds =
    (half ? (hour % 12) + (half === "p" ? 12 : 0) : hour) * HOUR + minute * MINUTE + Number(second);
  return { seconds, half, isBare: !mark && !half && !hourText.startsWith("0") };
}

/** Reads the times of one job. Dated times count from midnight of the earliest date, in the first zone met. */
export class Clock {
  private readonly firstDay: number;
  private zone: number | undefined;

  /** @param cells Every cell that may hold a date. */
  constructor(cells: string[] = []) {
    const dates = cells.flatMap((cell) => [...cell.matchAll(/(\d{4})[-/](\d\d?)[-/](\d\d?)/g)]);
    this.firstDay = dates.reduce((first, [, ...date]) => Math.min(first, dayOf(date) || first), Infinity);
  }

  /** A window from its two ends, either of which may be blank. */
  between(openText: string, closeText: string): Window | undefined {
    const [open, close] = [openText, closeText].map((text) =>
      NO_LIMIT.test(plain(text)) ? null : this.time(plain(text)),
    );
    if (open === undefined || close === undefined) return undefined;
    if (open && close) return spanOf(open, close);
    const only = open ?? close;
    if (only && isUnclear(only)) return undefined;
    return [open?.seconds ?? 0, close ? close.seconds || DAY : Infinity];
  }

  /** Windows such as `9-12; 14-16`. None if the cell is blank. */
  windows(text: string): Window[] | undefined {
    if (NO_LIMIT.test(plain(text))) return [];
    const parts = text
      .replace(/between (.+?) and /gi, "$1-")
      .split(/[;,、；，&\n]|\s(?:and|or|\/)\s(?!\d{4}-)/)
      .filter((part) => part.trim());
    const windows = parts.map((part) => this.window(part));
    if (!windows.every((window) => window !== undefined)) return undefined;
    // The second of `9-12; 2:00-4:00` is hardly in the night.
    const goesBack = ([open]: Window, i: number): boolean =>
      i > 0 && open > 0 && open < windows[i - 1][0] && mayBeAfternoon(open, [windows[i - 1][1], DAY]);
    return windows.some(goesBack) ? undefined : windows;
  }

  window(text: string): Window | undefined {
    const given = plain(text).replace(/^from (?=.* (?:to|until) )/, "");
    const range = OPEN_ENDED.reduce((cell, [pattern, form]) => cell.replace(pattern, form), given).replace(
      /まで$/,
      "",
    );
    // Dates have dashes of their own, so each mark is tried.
    for (const { index, 0: mark } of range.matchAll(RANGE_MARK)) {
      const window = this.between(range.slice(0, index), range.slice(index + mark.length));
      if (window) return window;
    }
    return undefined;
  }

  /** Breaks such as `30@11:30-13:30`, which lies wholly within that span, or `30@12:00`. */
  breaks(text: string): Break[] | undefined {
    if (NO_LIMIT.test(plain(text))) return [];
    const breaks = text.split(/[;；]/).map((part): Break | undefined => {
      const [length, when = "", ...rest] = plain(part).split("@");
      const duration = parseDuration(length, MINUTE);
      const start = parseClock(when.trim());
      if (duration === undefined || rest.length > 0 || (start && isUnclear(start))) return undefined;
      const span = start ? [start.seconds, start.seconds + duration] : this.window(when);
      if (!span || span[1] - span[0] < duration) return undefined;
      return { duration, windows: [[span[0], span[1] - duration]], onlyOnDuty: true };
    });
    return breaks.every((rest) => rest !== undefined) ? breaks : undefined;
  }

  private time(text: string): Time | undefined {
    const stamp = STAMP.exec(text);
    if (!stamp) return parseClock(text);
    const time = parseClock(stamp[4]);
    const day = dayOf(stamp.slice(1, 4));
    if (!time || time.isBare || Number.isNaN(day)) return undefined;
    const zone = stamp[5] === undefined ? undefined : offsetOf(stamp[5]);
    this.zone ??= zone;
    const shift = zone === undefined ? 0 : (this.zone ?? 0) - zone;
    const days = day - Math.min(day, this.firstDay);
    return { seconds: Math.max(0, days * DAY + time.seconds + shift), isBare: false, isDated: true };
  }
}

function dayOf([year, month, day]: string[]): number {
  const date = new Date(Date.UTC(Number(year), Number(month) - 1, Number(day)));
  return date.getUTCMonth() === Number(month) - 1 ? date.getTime() / (1000 * DAY) : Number.NaN;
}

function offsetOf(zone: string): number {
  if (zone === "z") return 0;
  return Number(`${zone[0]}1`) * (Number(zone.slice(1, 3)) * HOUR + Number(zone.slice(-2)) * MINUTE);
}

function isUnclear({ isBare, seconds }: Time): boolean {
  return isBare && seconds < FIRST_CLEAR_HOUR * HOUR;
}

function spanOf(open: Time, close: Time): Window | undefined {
  let [from, to] = [open.seconds, close.seconds];
  // In `2-4 pm` the half of the day holds for both, and so it does in `午後2時～4時`.
  if (close.half === "p" && !open.half && from < NOON && from + NOON <= to) from += NOON;
  if (open.half === "p" && !close.half && to < NOON && to + NOON >= from) to += NOON;
  if (isUnclear(open) && !close.half && to <= NOON) return undefined;
  // `11-12am` is likelier to end at noon than at midnight.
  if (close.half === "a" && !open.half && to < HOUR && from <= NOON) return undefined;
  if (from <= to) return [from, to];
  // `22:00-2:00` runs past midnight, but `9:00-5:00` and `17:00-9:00` are slips of some other kind.
  const isOvernight = to === 0 || close.half === "a" || (from > NOON && to + DAY - from <= NOON);
  return isOvernight && !close.isDated && to + DAY > from ? [from, to + DAY] : undefined;
}

/**
 * A length of time in seconds: `15`, `15 min`, `1h30` or `0:15`.
 *
 * @param unit The seconds in a number that has no unit of its own.
 */
export function parseDuration(text: string, unit: number): number | undefined {
  const cell = plain(text);
  const clock =
    /^(\d+)(?::| ?(?:h|hrs?|hours?) ?|時間)([0-5]\d)(?::([0-5]\d)| ?(?:m|mins?|minutes)|分)?$/.exec(cell);
  if (clock) {
    const [hours, minutes, seconds] = clock.slice(1).map((part) => Number(part ?? 0));
    const mayBeMinutes = unit < HOUR && hours > LONGEST_CLEAR_HOURS && /^\d+:\d\d$/.test(cell);
    return mayBeMinutes ? undefined : hours * HOUR + minutes * MINUTE + seconds;
  }
  const [, number, word] = /^(\d+(?:[.,]\d\d?|\.\d+)?) ?(\D*?)\.?$/.exec(cell) ?? [];
  const seconds = word ? secondsIn(word) : unit;
  return number && seconds ? Math.round(Number(number.replace(",", ".")) * seconds) : undefined;
}
