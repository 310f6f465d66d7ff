import { InputError } from "@karakuri/core";
import { headingKey, layOut, type Row, type Table } from "@karakuri/table";
import type { Break, Rates, Window } from "../../problem.ts";
import { type Column, Columns, faultAt, hasDigits, headed, listOf, type Rows } from "./columns.ts";
import type { Loads } from "./loads.ts";
import { SKILLS_HEADING, VEHICLE_HEADING } from "./orders.ts";
import { type Clock, HOUR, MINUTE } from "./times.ts";
import { WindowColumns } from "./windows.ts";

export const BREAKS = "minutes and a span that holds them, such as 30@11:30-13:30";
const METRES_PER_MILE = 1609.344;

const NAME = /^(?:name|名前|車両名)$/;
const COUNT = /^(?:count|vehicles|numberofvehicles|howmany|台数)$/;
const START = /^(?:start|depot|home|base|start(?:location|place|depot)|from|出発地)$/;
const END = /^(?:end|finish|end(?:location|place|depot)|to|帰着地)$/;
const SHIFT_HEADINGS = {
  meaning: "the shift",
  whole: ["shift", "workinghours", "timewindow", "勤務時間"],
  opens: ["shift(?:start|from|begin)", "(?:start|from)time", "earliest(?:start|time)?", "開始(?:時刻|時間)?"],
  closes: ["shift(?:end|to|finish)", "(?:end|to|finish)time", "latest(?:end|time)?", "終了(?:時刻|時間)?"],
};
const HARMLESS =
  /note|comment|remark|plate|registration|phone|mail|colou?r|model|make|description|driver|type|^id$|備考/;

/** What is known of one kind of vehicle, from a row of the fleet table or from the options. */
export interface VehicleTerms {
  name?: string;
  count?: number;
  /** A place's name, or `lat,lon`. */
  start?: string;
  end?: string;
  /** By the load's number. */
  capacity: (number | undefined)[];
  shift?: Window;
  breaks?: Break[];
  skills?: string[];
  maxDuration?: number;
  maxStops?: number;
  maxDistance?: number;
  reloadTime?: number;
  speed?: number;
  speedFactor?: number;
  rates?: Partial<Rates>;
  /** Words a fault in these terms. */
  fault(message: string): InputError;
}

export function isFleetHeader({ cells }: Row): boolean {
  const known = [NAME, VEHICLE_HEADING, COUNT, START, SKILLS_HEADING, /^(?:shift|capacity|max)/];
  const keys = cells.map(headingKey).filter(Boolean);
  return (
    (keys.length > 1 || cells.length === 1) && keys.some((key) => known.some((heading) => heading.test(key)))
  );
}

/** The rows of a table whose header passes `isHeader`. */
export function rowsOfTable(table: Table, isHeader: (row: Row) => boolean, wanted: string): Rows {
  const layout = layOut(table, { isHeader, holdsWords: true });
  if (!layout.isKnown) throw new InputError(`has no header; expected ${wanted}`);
  if (layout.rows.length === 0) throw new InputError("has a header but no rows");
  return {
    cells: layout.rows.map((row) =>
      Object.fromEntries(layout.columns.map((column) => [column.name, column.text(row)])),
    ),
    sheet: { lines: layout.rows.map((row) => row.line), numbers: table.numbers },
  };
}

export function fleetRows(table: Table): Rows {
  return rowsOfTable(table, isFleetHeader, "headings such as name, count, capacity and shift");
}

/** The columns of a fleet table, which has a row for each vehicle or kind of vehicle. */
export class FleetColumns {
  readonly shifts: WindowColumns;
  private readonly columns: Columns;

  constructor(private readonly rows: Rows) {
    this.columns = new Columns(rows);
    // A plain `start` or `end` that holds times is the shift's, not a place.
    const holdsTimes = (key: string): boolean =>
      this.columns.free.some(
        (column) =>
          column.key === key && column.filled().every((cell) => /^\d\d?(?::\d\d| ?[ap]m)/i.test(cell)),
      );
    this.shifts = new WindowColumns(rows, this.columns, {
      ...SHIFT_HEADINGS,
      opens: [...SHIFT_HEADINGS.opens, ...["start", "from"].filter(holdsTimes)],
      closes: [...SHIFT_HEADINGS.closes, ...["end", "finish", "to"].filter(holdsTimes)],
    });
  }

  read(loads: Loads, clock: Clock, warn: (message: string) => void): VehicleTerms[] {
    const { columns, rows } = this;
    const name =
      columns.take("the name", NAME) ??
      columns.take("the name", VEHICLE_HEADING) ??
      columns.take("the name", /^(?:id|type)$/);
    const count = columns.take("how many", COUNT);
    const start = this.placeColumns("start", START);
    const end = this.placeColumns("end", END);
    const breaks = columns.take("the breaks", /^(?:breaks?|lunch|休憩)$/);
    const skills = columns.take("the skills", SKILLS_HEADING);
    const hours = columns.take(
      "the most hours on duty",
      headed("max(?:imum)?(?:working|work)?(?:hours|duration|time)"),
    );
    const stops = columns.take("the most stops", /^max(?:imum)?(?:stops|orders|tasks|jobs)$/);
    const range = columns.take(
      "the longest distance",
      /^(?:max(?:imum)?(?:km|miles|distance(?:km|miles)?)|range(?:km|miles)?)$/,
    );
    const reload = columns.take("the time to reload", headed("reload(?:time)?"));
    const speed = columns.take("the speed", /^speed(?:kmh|kph|mph)?$/);
    const factor = columns.take("a factor on the speed", /^speedfactor$/);
    const fixed = columns.take("the cost of using it", /^(?:fixed(?:cost)?|costperday|固定費)$/);
    const hourly = columns.take(
      "the cost of an hour on duty",
      /^(?:(?:cost)?perhour|costhour|hourly(?:cost|rate))$/,
    );
    const perLength = columns.take("the cost of distance", /^(?:(?:cost)?per|cost)(?:km|mile)$/);
    const capacities: Column[] = [];
    for (const column of columns.free.filter((each) => hasDigits(each.filled()))) {
      const load = loads.limitedBy(column);
      if (load === undefined || capacities[load]) continue;
      columns.use(column, `the capacity for ${loads.columns[load].heading}`);
      capacities[load] = column;
    }
    for (const line of columns.report(rows.source ?? "the fleet", (column) => !HARMLESS.test(column.key)))
      warn(line);

    return rows.cells.map((_, row): VehicleTerms => {
      const [shift, second] = this.shifts.read(row, clock);
      const fault = (message: string): InputError => faultAt(rows, row, message);
      if (second) throw fault("has two shifts; expected one, with a break for the gap");
      const rates = {
        fixed: fixed?.amount(row),
        duty: times(hourly?.amount(row), 1 / HOUR),
        distance: times(perLength?.amount(row), 1 / metresIn(perLength)),
      };
      return {
        name: name?.text(row) || undefined,
        count: whole(count, row),
        start: start(row),
        end: end(row),
        capacity: Array.from(capacities, (column) => column?.amount(row)),
        shift,
        breaks: breaks?.read(row, (cell) => clock.breaks(cell), BREAKS),
        skills: listOf(skills?.text(row) ?? ""),
        maxDuration: hours?.duration(row, HOUR, "8 or 7:30"),
        maxStops: whole(stops, row),
        maxDistance: times(range?.amount(row), metresIn(range)),
        reloadTime: /^(?:no|none|-)$/i.test(reload?.text(row) ?? "")
          ? Infinity
          : reload?.duration(row, MINUTE, "20"),
        speed: times(positive(speed, row), metresIn(speed) / 1000),
        speedFactor: positive(factor, row),
        rates: (fixed ?? hourly ?? perLength) && rates,
        fault,
      };
    });
  }

  /** A place is named in one column, or has its latitude and longitude in two. */
  private placeColumns(side: string, heading: RegExp): (row: number) => string | undefined {
    const prefix = side === "start" ? "(?:start|depot|home)?" : side;
    const named = this.columns.take(`the ${side}`, heading);
    const lat = this.columns.take(`the ${side}'s latitude`, new RegExp(`^${prefix}lat(?:itude)?$`));
    const lon = this.columns.take(
      `the ${side}'s longitude`,
      new RegExp(`^${prefix}(?:lon|lng|long|longitude)$`),
    );
    return (row) =>
      lat?.text(row) || lon?.text(row)
        ? `${lat?.parse(row)},${lon?.parse(row)}`
        : named?.text(row) || undefined;
  }
}

function times(value: number | undefined, factor: number): number | undefined {
  return value === undefined ? undefined : value * factor;
}

/** Lengths are in kilometres, unless the heading says otherwise. */
function metresIn(column: Column | undefined): number {
  if (column?.words.some((word) => /^(?:mi|miles?|mph)$/.test(word))) return METRES_PER_MILE;
  return column?.unit === "m" ? 1 : 1000;
}

function whole(column: Column | undefined, row: number): number | undefined {
  const value = column?.amount(row);
  if (column && !Number.isInteger(value ?? 0)) throw column.error(row, "a whole number");
  return value;
}

function positive(column: Column | undefined, row: number): number | undefined {
  const value = column?.amount(row);
  if (column && value === 0) throw column.error(row, "a number above 0");
  return value;
}
